# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Choosing an architecture, fr: Choisir une architecture}
statement:
  en: |
    The networks h1, h2 and h3 have two, four and six hidden cells. Column $a$ counts the 0s classed 0; $b$ the
    1s classed 0; $c$ the 0s classed 1; $d$ the 1s classed 1. On the training set:
    {{ training | table }}
    On the test set:
    {{ test | table }}
    1. Give the training errors and the test errors.
    2. From the test set, give each network's centred interval and interval $[0, b]$ at {{ level }} %.
    3. Which network would you keep? Explain how the errors vary with size.
    {{ z_table | table }}
  fr: |
    Les réseaux h1, h2 et h3 ont deux, quatre et six cellules cachées. La colonne $a$ compte les 0 classés 0 ;
    $b$ les 1 classés 0 ; $c$ les 0 classés 1 ; $d$ les 1 classés 1. En apprentissage :
    {{ training | table }}
    En test :
    {{ test | table }}
    1. Donnez les erreurs d’apprentissage et de test.
    2. D’après le test, donnez pour chaque réseau l’intervalle centré et l’intervalle $[0, b]$ à {{ level }}
       %.
    3. Quel réseau garderiez-vous ? Expliquez comment les erreurs varient avec la taille.
    {{ z_table | table }}

borrows: [ex22]
data:
  training: |
    h   a    b   c    d
    h1  400  90  100  410
    h2  465  45  35   455
    h3  492  12  8    488
  test: |
    h   a    b   c   d
    h1  195  50  55  200
    h2  228  28  22  222
    h3  212  42  38  208
  level: 95
variants:
  draw: exercises.estimation.variants.architectures
  same: [best]

mistakes: [two-sided-z, one-sided-z, no-square-root, accuracy, chosen-on-training]
each:
  check: answer
  solver: exercises.estimation.solvers.architectures
  hint:
    en: Only the test set says anything about the true error, so $n$ is its size.
    fr: 'Seul l’ensemble de test renseigne sur l’erreur réelle : $n$ est donc sa taille.'
criteria:
  train_errors:
    title: {en: Training errors, fr: Erreurs d’apprentissage}
  test_errors:
    title: {en: Test errors, fr: Erreurs de test}
  interval_h1:
    title: {en: Centred interval of h1, fr: Intervalle centré de h1}
  interval_h2:
    title: {en: Centred interval of h2, fr: Intervalle centré de h2}
  interval_h3:
    title: {en: Centred interval of h3, fr: Intervalle centré de h3}
  upper_h1:
    title:
      en: Interval $[0, b]$ of h1
      fr: Intervalle $[0, b]$ de h1
  upper_h2:
    title:
      en: Interval $[0, b]$ of h2
      fr: Intervalle $[0, b]$ de h2
  upper_h3:
    title:
      en: Interval $[0, b]$ of h3
      fr: Intervalle $[0, b]$ de h3
  best:
    title: {en: The network to keep, fr: Le réseau à garder}
  explanation:
    title: {en: Explanation, fr: Explication}
    hint: null
    model:
      en: >-
        h1 is too small and does badly on both sets. h3 fits the training set best but does worse on the test
        set: it overfits. h2 has the lowest test error.
      fr: >-
        h1 est trop petit et réussit mal sur les deux ensembles. h3 colle le mieux à l’apprentissage mais
        fait moins bien en test : il surapprend. h2 a la plus faible erreur de test.
    rubric:
      en: A third each for underfitting, overfitting, and choosing on the test set.
      fr: Un tiers chacun pour le sous-apprentissage, le surapprentissage et le choix d’après le test.
