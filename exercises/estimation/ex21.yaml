title: {en: Estimating the true error, fr: Estimer l’erreur réelle}
statement:
  en: |
    A hypothesis with true error $p$ makes $r$ mistakes on $n$ test examples, drawn independently of it and of
    each other. Let $Y = r/n$.

    1. Estimate $p$ from each of these tests, given as $n$ ($r$): {{ compared }}. Which estimate is more
       reliable?
    2. Show that the number of mistakes is binomial.
    3. Show that $Y$ is unbiased: $E(Y) = p$.
    4. Give $Y$ and its estimated standard deviation $σ$ for {{ tests }}.
    5. By Chebyshev's inequality, $Y$ lies within $kσ$ of $p$ with probability at least $1 − 1/k^2$. Using
       $σ ≤ 1/\sqrt{n}$, find the least $n$ that keeps the gap within {{ gap }}, at each of these levels (in
       %): {{ levels }}. What happens as $n$ grows without bound?
  fr: |
    Une hypothèse d’erreur réelle $p$ se trompe $r$ fois sur $n$ exemples de test, tirés indépendamment d’elle
    et les uns des autres. On pose $Y = r/n$.

    1. Estimez $p$ d’après chacun de ces tests, notés $n$ ($r$) : {{ compared }}. Quelle estimation est la
       plus fiable ?
    2. Justifiez que le nombre d’erreurs est binomial.
    3. Justifiez que $Y$ est sans biais : $E(Y) = p$.
    4. Donnez $Y$ et son écart-type estimé $σ$ pour {{ tests }}.
    5. D’après Bienaymé-Tchebychev, $Y$ est à moins de $kσ$ de $p$ avec une probabilité d’au moins
       $1 − 1/k^2$. Avec $σ ≤ 1/\sqrt{n}$, trouvez le plus petit $n$ qui limite l’écart à {{ gap }}, à chacun
       de ces niveaux (en %) : {{ levels }}. Qu’advient-il quand $n$ croît indéfiniment ?

data:
  compared: {100: 25, 500: 130} # n: r
  tests: {20: 4, 100: 25, 200: 48, 500: 130}
  gap: 0.05
  levels: [99, 96]
variants:
  draw: exercises.estimation.variants.true_error

mistakes: [no-square-root]
each:
  check: answer
  solver: exercises.estimation.solvers.true_error
  hint:
    en: The variance of $Y$ is $p(1 − p)/n$. For a sample size, find $k$ first.
    fr: La variance de $Y$ est $p(1 − p)/n$. Pour une taille d’échantillon, cherchez d’abord $k$.
criteria:
  q1_estimates:
    title: {en: The two estimates, fr: Les deux estimations}
  q1_more_reliable:
    title: {en: The more reliable one, fr: La plus fiable}
  q2_binomial:
    title: {en: Proof of the binomial law, fr: Preuve de la loi binomiale}
    hint: null
    model:
      en: >-
        Each example is misclassified with probability $p$, independently of the others. A count of successes
        in $n$ such trials is binomial.
      fr: >-
        Chaque exemple est mal classé avec la probabilité $p$, indépendamment des autres. Le nombre de succès
        en $n$ épreuves de ce type est binomial.
    rubric:
      en: Half for the common probability; half for independence.
      fr: Moitié pour la probabilité commune ; moitié pour l’indépendance.
  q3_unbiased:
    title: {en: Proof that Y is unbiased, fr: Preuve que Y est sans biais}
    hint: null
    model: $E(Y) = E(r)/n = np/n = p$.
    rubric:
      en: Half for linearity; half for the binomial mean.
      fr: Moitié pour la linéarité ; moitié pour l’espérance binomiale.
  q4_n20:
    title: {en: Error and deviation for $n = 20$, fr: Erreur et écart-type pour $n = 20$}
  q4_n100:
    title: {en: Error and deviation for $n = 100$, fr: Erreur et écart-type pour $n = 100$}
  q4_n200:
    title: {en: Error and deviation for $n = 200$, fr: Erreur et écart-type pour $n = 200$}
  q4_n500:
    title: {en: Error and deviation for $n = 500$, fr: Erreur et écart-type pour $n = 500$}
  q5_n_99:
    title: {en: Sample size at 99 %, fr: Taille d’échantillon à 99 %}
  q5_n_96:
    title: {en: Sample size at 96 %, fr: Taille d’échantillon à 96 %}
  q5_limit:
    title: {en: The limit, fr: La limite}
    hint: null
    model:
      en: >-
        For any gap $ε$, $\Pr(|Y − p| > ε) ≤ 1/(nε^2)$, which tends to 0. $Y$ converges to $p$ in probability:
        the weak law of large numbers.
      fr: >-
        Pour tout écart $ε$, $\Pr(|Y − p| > ε) ≤ 1/(nε^2)$, qui tend vers 0. $Y$ converge vers $p$ en
        probabilité : c’est la loi faible des grands nombres.
    rubric:
      en: Half for the vanishing bound; half for its meaning.
      fr: Moitié pour la borne qui tend vers 0 ; moitié pour son sens.
