title: {en: Naive Bayes on sentences, fr: Bayes naïf sur des phrases}
statement:
  en: |
    Each line below is one text, after its class.

    {% for k, lines in corpus.items() %}{% for line in lines %}- **{{ k }}**: {{ line }}
    {% endfor %}{% endfor %}
    The vocabulary $V$ is: {{ vocabulary }}. Ignore other words, case and punctuation, cut words at
    apostrophes, and count a plural as its singular.

    $P(k)$ is the share of the texts in class $k$. Laplace's estimate of $P(m/k)$ is (1 + occurrences of $m$ in
    class $k$)/(size of $V$ + occurrences of all words of $V$ in class $k$). A text's score is $P(k)$ times
    $P(m/k)$ for each occurrence of a word $m$ of $V$.

    Give each class's estimates, then both scores and the class of “{{ sentence }}”
  fr: |
    Chaque ligne ci-dessous est un texte, précédé de sa classe.

    {% for k, lines in corpus.items() %}{% for line in lines %}- **{{ k }}** : {{ line }}
    {% endfor %}{% endfor %}
    Le vocabulaire $V$ est : {{ vocabulary }}. Ignorez les autres mots, la casse et la ponctuation, coupez aux
    apostrophes, et comptez un pluriel comme son singulier.

    $P(k)$ est la part des textes de classe $k$. L’estimation de Laplace de $P(m/k)$ est (1 + occurrences de $m$
    dans la classe $k$)/(taille de $V$ + occurrences de tous les mots de $V$ dans la classe $k$). Le score
    d’un texte est $P(k)$ multiplié par $P(m/k)$ pour chaque occurrence d’un mot $m$ de $V$.

    Donnez les estimations de chaque classe, puis les deux scores et la classe de « {{ sentence }} »

data:
  corpus:
    TV:
      - La TV m’ennuie, car ce programme TV n’a rien d’intéressant.
      - Nos enfants réclament la TV.
      - Une onde radio transporte la TV.
    Radio:
      - Écouter la radio reste intéressant.
      - Rares sont les programmes que les ondes offrent aux enfants.
      - Il est rare de voir des enfants écouter la radio.
  vocabulary: [TV, programme, intéressant, enfants, radio, onde, écouter, rare]
  sentence: La TV a montré une radio de mon genou.
variants:
  draw: exercises.bayes.variants.texts

mistakes: [no-smoothing]
each:
  check: answer
  solver: exercises.bayes.solvers.texts
  hint:
    en: Count only the words of $V$. A class's estimates add up to 1.
    fr: Ne comptez que les mots de $V$. Les estimations d’une classe ont pour somme 1.
criteria:
  probs_tv:
    title: {en: Estimates for TV, fr: Estimations pour TV}
  probs_radio:
    title: {en: Estimates for Radio, fr: Estimations pour Radio}
  score_tv:
    title:
      en: Score for TV, not normalised
      fr: Score pour TV, non normalisé
  score_radio:
    title:
      en: Score for Radio, not normalised
      fr: Score pour Radio, non normalisé
  class:
    title: {en: Class of the sentence, fr: Classe de la phrase}
