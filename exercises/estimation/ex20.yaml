title: {en: The binomial law, fr: La loi binomiale}
statement:
  en: |
    A coin shows tails with probability $p$, and $R$ counts the tails in $n$ tosses. Except in question 2,
    $p = {{ p }}$.

    1. For $n = {{ few }}$, give $\Pr(R = r)$ for each $r$ from 0.
    2. Give $\Pr(R = r)$ in terms of `n`, `r` and `p`.
    3. For $n = {{ many }}$, chart the law of $R$ (describe your chart, or name its file), and compute
       $\Pr(R ≤ {{ at_most }})$.
    4. How many tails do you expect in {{ expected_of }} tosses?
    5. Give the mean, variance and standard deviation of $R$ for $n$ = {{ sizes }}.
  fr: |
    Une pièce donne pile avec la probabilité $p$, et $R$ compte les piles en $n$ lancers. Sauf à la question
    2, $p = {{ p }}$.

    1. Pour $n = {{ few }}$, donnez $\Pr(R = r)$ pour chaque $r$ à partir de 0.
    2. Exprimez $\Pr(R = r)$ en fonction de `n`, `r` et `p`.
    3. Pour $n = {{ many }}$, tracez la loi de $R$ (décrivez le graphique, ou nommez son fichier), et calculez
       $\Pr(R ≤ {{ at_most }})$.
    4. Combien de piles attend-on en {{ expected_of }} lancers ?
    5. Donnez l’espérance, la variance et l’écart-type de $R$ pour $n$ = {{ sizes }}.

data:
  p: 1/4
  few: 3
  many: 13
  at_most: 5
  expected_of: 20
  sizes: [20, 40, 100, 400]
variants:
  draw: exercises.estimation.variants.binomial
  same: [q2_formula]

mistakes: [no-binomial-coefficient, bound-left-out, no-square-root]
each:
  check: answer
  solver: exercises.estimation.solvers.binomial
  hint:
    en: $R$ is a sum of $n$ independent tosses, each worth 0 or 1.
    fr: $R$ est la somme de $n$ lancers indépendants, qui valent chacun 0 ou 1.
criteria:
  q1_probs:
    title: {en: Law of R for a few tosses, fr: Loi de R pour quelques lancers}
  q2_formula:
    title: {en: Formula for $\Pr(R = r)$, fr: Formule de $\Pr(R = r)$}
  q3_plot:
    title: {en: Chart of the law, fr: Graphique de la loi}
    hint: null
    model:
      en: One bar per value of $r$, of height $\Pr(R = r)$. The bars peak near $np$ and trail off to the right.
      fr: >-
        Un bâton par valeur de $r$, de hauteur $\Pr(R = r)$. Les bâtons culminent près de $np$ et s’étirent
        vers la droite.
    rubric:
      en: Half for a discrete chart with named axes; half for its shape.
      fr: Moitié pour un graphique discret aux axes nommés ; moitié pour son allure.
  q3_prob:
    title: {en: Cumulative probability, fr: Probabilité cumulée}
  q4_expected:
    title: {en: Expected number of tails, fr: Nombre de piles attendu}
  q5_n20:
    title: {en: Moments for $n = 20$, fr: Moments pour $n = 20$}
  q5_n40:
    title: {en: Moments for $n = 40$, fr: Moments pour $n = 40$}
  q5_n100:
    title: {en: Moments for $n = 100$, fr: Moments pour $n = 100$}
  q5_n400:
    title: {en: Moments for $n = 400$, fr: Moments pour $n = 400$}
