# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Confidence intervals, fr: Intervalles de confiance}
statement:
  en: |
    With $r$ mistakes on $n$ examples, let $e = r/n$ and $s = \sqrt{e(1 − e)/n}$. In the normal approximation,
    the true error lies in $e ± z s$ with probability $N$ %.
    {{ z_table | table }}
    First chart the standard normal density $\exp(−x^2/2)/\sqrt{2π}$ (describe your chart, or name its file).

    **1.** Give the centred interval in each case.
    {{ centred | table }}
    **2.** The error is known to be below {{ worst_error }}. How many examples give it to within {{ gap }}, at
    each of these levels (in %): {{ levels }}?

    **3.** Give again the first centred interval above. If $b$ is its upper bound, what is the confidence of
    $[0, b]$? Then give the interval $[0, b]$ in each of these cases.
    {{ upper | table }}
  fr: |
    Pour $r$ erreurs sur $n$ exemples, on pose $e = r/n$ et $s = \sqrt{e(1 − e)/n}$. Dans l’approximation
    normale, l’erreur réelle est dans $e ± z s$ avec une probabilité de $N$ %.
    {{ z_table | table }}
    Tracez d’abord la densité normale centrée réduite $\exp(−x^2/2)/\sqrt{2π}$ (décrivez le graphique, ou
    nommez son fichier).

    **1.** Donnez l’intervalle centré dans chaque cas.
    {{ centred | table }}
    **2.** L’erreur ne dépasse pas {{ worst_error }}. Combien d’exemples la donnent à {{ gap }} près, à chacun
    de ces niveaux (en %) : {{ levels }} ?

    **3.** Redonnez le premier intervalle centré ci-dessus. Si $b$ est sa borne supérieure, quelle est la
    confiance de $[0, b]$ ? Donnez ensuite l’intervalle $[0, b]$ dans chacun de ces cas.
    {{ upper | table }}

data:
  z_table: |
    N  50    68    80    90    95    98    99
    z  0.67  1.00  1.28  1.64  1.96  2.33  2.58
  centred: |
    q1  n    r    N
    a   100  25   90
    b   100  25   95
    c   200  48   95
    d   500  130  95
  upper: |
    q3  n    r    N
    a   100  25   90
    b   100  25   99
    c   200  48   95
    d   500  130  97.5
  worst_error: 0.4
  gap: 0.05
  levels: [95, 98]
variants:
  draw: exercises.estimation.variants.intervals
  free: [q3_confidence]

mistakes: [two-sided-z, one-sided-z, no-square-root, bound-ignored]
each:
  check: answer
  solver: exercises.estimation.solvers.intervals
  hint:
    en: The table is two-sided. Sketch the bell, and shade what your interval leaves out.
    fr: La table est bilatérale. Dessinez la cloche, et hachurez ce que votre intervalle laisse de côté.
criteria:
  density_plot:
    title: {en: Chart of the density, fr: Graphique de la densité}
    hint: null
    model:
      en: A bell, symmetric about 0, peaking at about 0.4, with inflections at ±1 and almost nil beyond ±3.
      fr: >-
        Une cloche symétrique autour de 0, qui culmine vers 0,4, s’infléchit en ±1 et est presque nulle
        au-delà de ±3.
    rubric:
      en: Half for the shape; half for the scales.
      fr: Moitié pour l’allure ; moitié pour les échelles.
  q1_a:
    title:
      en: Centred interval, case a
      fr: Intervalle centré, cas a
  q1_b:
    title:
      en: Centred interval, case b
      fr: Intervalle centré, cas b
  q1_c:
    title:
      en: Centred interval, case c
      fr: Intervalle centré, cas c
  q1_d:
    title:
      en: Centred interval, case d
      fr: Intervalle centré, cas d
  q2_n_95:
    title: {en: Sample size at 95 %, fr: Taille d’échantillon à 95 %}
  q2_n_98:
    title: {en: Sample size at 98 %, fr: Taille d’échantillon à 98 %}
  q3_interval:
    title: {en: Centred interval of question 3, fr: Intervalle centré de la question 3}
  q3_confidence:
    title:
      en: Confidence of $[0, b]$
      fr: Confiance de $[0, b]$
  q3_a:
    title:
      en: Interval $[0, b]$, case a
      fr: Intervalle $[0, b]$, cas a
  q3_b:
    title:
      en: Interval $[0, b]$, case b
      fr: Intervalle $[0, b]$, cas b
  q3_c:
    title:
      en: Interval $[0, b]$, case c
      fr: Intervalle $[0, b]$, cas c
  q3_d:
    title:
      en: Interval $[0, b]$, case d
      fr: Intervalle $[0, b]$, cas d
