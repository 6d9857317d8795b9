# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Comparing two hypotheses, fr: Comparer deux hypothèses}
statement:
  en: |
    Two hypotheses make $r$ mistakes on independent test sets of $n$ examples.
    {{ tests | table }}
    All intervals are at {{ level }} %.
    {{ z_table | table }}
    1. For h1, give the centred interval and the interval $[0, b]$.
    2. Do the same for h2.
    3. Let $d = p_1 − p_2$ be the difference of their true errors. Give the variance and standard deviation of
       its estimator, and the centred interval for $d$.
    4. Approximate $\Pr(d > 0)$. Which hypothesis probably has the lower true error?
  fr: |
    Deux hypothèses font $r$ erreurs sur des ensembles de test indépendants de $n$ exemples.
    {{ tests | table }}
    Tous les intervalles sont à {{ level }} %.
    {{ z_table | table }}
    1. Pour h1, donnez l’intervalle centré et l’intervalle $[0, b]$.
    2. Faites de même pour h2.
    3. Soit $d = p_1 − p_2$ la différence de leurs erreurs réelles. Donnez la variance et l’écart-type de son
       estimateur, puis l’intervalle centré de $d$.
    4. Approchez $\Pr(d > 0)$. Quelle hypothèse a probablement la plus faible erreur réelle ?

borrows: [ex22]
data:
  tests: |
    h   n    r
    h1  200  60
    h2  500  125
  level: 95
variants:
  draw: exercises.estimation.variants.comparison

mistakes: [two-sided-z, one-sided-z, no-square-root, deviations-added, complement]
each:
  check: answer
  solver: exercises.estimation.solvers.comparison
  hint:
    en: Variances of independent estimates add up, even for a difference, whose interval may reach below zero.
    fr: >-
      Les variances d’estimations indépendantes s’ajoutent, même pour une différence, dont l’intervalle peut
      descendre sous zéro.
criteria:
  q1_interval:
    title: {en: Centred interval of h1, fr: Intervalle centré de h1}
  q1_upper:
    title:
      en: Interval $[0, b]$ of h1
      fr: Intervalle $[0, b]$ de h1
  q2_interval:
    title: {en: Centred interval of h2, fr: Intervalle centré de h2}
  q2_upper:
    title:
      en: Interval $[0, b]$ of h2
      fr: Intervalle $[0, b]$ de h2
  q3_variance:
    title: {en: Variance of the difference, fr: Variance de la différence}
  q3_std:
    title: {en: Standard deviation of the difference, fr: Écart-type de la différence}
  q3_interval:
    title: {en: Centred interval of d, fr: Intervalle centré de d}
  q4_prob_d_positive:
    title: Pr(d > 0)
  q4_better:
    title: {en: The better hypothesis, fr: La meilleure hypothèse}
