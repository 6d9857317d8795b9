title: {en: What a mean can hide, fr: Ce que cache une moyenne}
statement:
  en: |
    1. A random experiment yields these values of $n$: {{ runs[0] }}. Give their mean, and comment.
    2. It goes on with {{ runs[1] }}. Give the mean of these new values alone, and comment.
    3. In fact $P(n)$ is proportional to $1/(n + 1)^{ {{ exponent }} }$ for $n ≥ 0$. Is the expectation of
       $X = n + 1$ zero, finite and not zero, or infinite?
  fr: |
    1. Une expérience aléatoire fournit ces valeurs de $n$ : {{ runs[0] }}. Donnez leur moyenne, et commentez.
    2. Elle se poursuit par {{ runs[1] }}. Donnez la moyenne de ces seules nouvelles valeurs, et commentez.
    3. En réalité, $P(n)$ est proportionnelle à $1/(n + 1)^{ {{ exponent }} }$ pour $n ≥ 0$. L’espérance de
       $X = n + 1$ est-elle nulle, finie non nulle, ou infinie ?

data:
  runs:
    - [0, 0, 1, 2, 0, 0, 0, 0, 1, 3, 13, 0, 0, 0, 2, 0, 0, 0, 0, 1]
    - [2, 0, 0, 1, 0, 0, 1, 3, 40, 0, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1]
  exponent: 2
  aliases: {nulle: zero, finie: finite, fini: finite, infinie: infinite, infini: infinite, ∞: infinite, +∞: infinite, inf: infinite}
variants:
  draw: exercises.estimation.variants.heavy_tail

each:
  check: answer
  solver: exercises.estimation.solvers.heavy_tail
  hint:
    en: Zeros count in a mean. For the expectation, write out the series $\sum X(n) P(n)$.
    fr: Les zéros comptent dans une moyenne. Pour l’espérance, écrivez la série $\sum X(n) P(n)$.
criteria:
  q1_mean:
    title: {en: Mean of the first run, fr: Moyenne de la première série}
  q1_comment:
    title: {en: Comment on the first run, fr: Commentaire de la première série}
    hint: null
    model:
      en: >-
        Most values are small, but a single large one makes up much of the total, so the mean is a fragile
        estimate.
      fr: >-
        La plupart des valeurs sont petites, mais une seule grande valeur fait une bonne part du total : la
        moyenne est une estimation fragile.
    rubric:
      en: Full marks for the weight of the extreme value.
      fr: Tous les points si le poids de la valeur extrême est relevé.
  q2_mean:
    title: {en: Mean of the second run, fr: Moyenne de la seconde série}
  q2_comment:
    title: {en: Comment on the second run, fr: Commentaire de la seconde série}
    hint: null
    model:
      en: >-
        A still larger value appears and the mean does not settle. This suggests a heavy tail, for which an
        expectation need not exist.
      fr: >-
        Une valeur plus grande encore apparaît et la moyenne ne se stabilise pas. Cela évoque une queue
        lourde, dont l’espérance peut ne pas exister.
    rubric:
      en: Half for the unstable mean; half for its cause.
      fr: Moitié pour l’instabilité de la moyenne ; moitié pour sa cause.
  q3_expectation:
    title: {en: The expectation of X, fr: L’espérance de X}
