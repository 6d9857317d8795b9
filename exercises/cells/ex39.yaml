title: {en: Parity, fr: La parité}
statement:
  en: |
    A cell with weights `[w0, w1, ..., wn]` outputs 1 when $w_0 + \sum w_i x_i > 0$, and 0 otherwise. Parity
    is 1 when the number of ones is even, zero included.

    1. For $n ≥ 2$ inputs, can one cell compute it? Back your answer for $n = {{ n }}$ with weights or with a
       certificate (see ex33).
    2. Write its disjunctive normal form for $n$ = {{ written_for }}. Derive a network for $n = {{ n }}$. In
       general, how many hidden layers and hidden cells does this method take?
    3. Build another for $n = {{ n }}$, with one hidden layer whose $i$-th cell fires when at least $i$ inputs
       are 1. How many hidden cells does it take in general? Compare the two methods.
  fr: |
    Une cellule de poids `[w0, w1, ..., wn]` répond 1 quand $w_0 + \sum w_i x_i > 0$, et 0 sinon. La parité
    vaut 1 quand le nombre de uns est pair, zéro compris.

    1. Pour $n ≥ 2$ entrées, une seule cellule peut-elle la calculer ? Appuyez votre réponse pour
       $n = {{ n }}$ par des poids ou par un certificat (voir ex33).
    2. Écrivez sa forme normale disjonctive pour $n$ = {{ written_for }}. Déduisez-en un réseau pour
       $n = {{ n }}$. En général, combien de couches cachées et de cellules cachées cette méthode demande-t-elle ?
    3. Construisez-en un autre pour $n = {{ n }}$, à une couche cachée dont la $i$-ième cellule s’active quand
       au moins $i$ entrées valent 1. Combien de cellules cachées faut-il en général ? Comparez les deux
       méthodes.

data:
  n: 3
  written_for: [3, 4]

mistakes: [loose-threshold]
each:
  check: answer
  solver: exercises.cells.solvers.parity
  hint:
    en: Write the truth table, sorted by number of ones. Zero is even.
    fr: Écrivez la table de vérité, rangée par nombre de uns. Zéro est pair.
criteria:
  q1_perceptron_exists:
    title:
      en: Can one cell compute parity?
      fr: Une cellule peut-elle calculer la parité ?
    witnesses: {if_yes: q1_weights, if_no: q1_certificate}
  q1_certificate:
    title: {en: Evidence for that answer, fr: Justification de cette réponse}
  q2_dnf_3:
    title: {en: Normal form for $n = 3$, fr: Forme normale pour $n = 3$}
  q2_dnf_4:
    title: {en: Normal form for $n = 4$, fr: Forme normale pour $n = 4$}
  q2_network:
    title: {en: Network from the normal form, fr: Réseau tiré de la forme normale}
  q2_hidden_layers:
    title: {en: Hidden layers of that method, fr: Couches cachées de cette méthode}
  q2_hidden_cells:
    title: {en: Hidden cells of that method, fr: Cellules cachées de cette méthode}
  q3_network:
    title: {en: Network that counts, fr: Réseau qui compte}
  q3_hidden_cells:
    title: {en: Hidden cells of the counting method, fr: Cellules cachées de la méthode par comptage}
  methods:
    title: {en: The two methods compared, fr: Comparaison des deux méthodes}
    hint: null
    model:
      en: >-
        The normal form takes one AND cell per even input, $2^{n − 1}$ in all, and an OR. Counting takes $n$
        cells, which the output adds with alternating signs. The second grows linearly and the first
        exponentially.
      fr: >-
        La forme normale demande un ET par entrée paire, soit $2^{n − 1}$, puis un OU. Le comptage demande $n$
        cellules, que la sortie additionne en alternant les signes. La seconde méthode croît linéairement, la
        première exponentiellement.
    rubric:
      en: A third for each construction, and a third for the comparison.
      fr: Un tiers par construction, et un tiers pour la comparaison.
