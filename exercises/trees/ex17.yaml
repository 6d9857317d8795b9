# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Bank customers, fr: Les clients d’une banque}
statement:
  en: |
    A bank knows each customer's mean balance M, age A, place of residence R and whether they have a degree,
    E. It wants to predict I: whether they bank online.
    {{ training | table }}
    The test set T:
    {{ test | table }}
    1. Classify T with naive Bayes, from plain frequencies without smoothing, and give the error on T.
    2. Give the entropy gains at the root, the greedy tree, and its error on T.
  fr: |
    Une banque connaît le solde moyen M de ses clients, leur âge A, leur lieu de résidence R, et sait s’ils
    ont fait des études supérieures, E. Elle veut prédire I : s’ils gèrent leur compte en ligne.
    {{ training | table }}
    L’ensemble de test T :
    {{ test | table }}
    1. Classez T par Bayes naïf, avec les fréquences brutes sans lissage, et donnez l’erreur sur T.
    2. Donnez les gains d’entropie à la racine, l’arbre glouton et son erreur sur T.

data:
  training: |
    no  M       A      R        E    I
    1   moyen   moyen  village  oui  oui
    2   eleve   moyen  bourg    non  non
    3   faible  age    bourg    non  non
    4   faible  moyen  bourg    oui  oui
    5   moyen   jeune  ville    oui  oui
    6   eleve   age    ville    oui  non
    7   moyen   age    ville    oui  non
    8   faible  moyen  village  non  non
  test: |
    no  M       A      R        E    I
    9   moyen   age    village  oui  oui
    10  faible  jeune  ville    oui  oui
    11  faible  age    village  non  non
    12  eleve   moyen  bourg    oui  oui
    13  moyen   moyen  bourg    oui  oui
  classes: [oui, non]
  branches:
    M: [faible, moyen, eleve]
    A: [jeune, moyen, age]
    R: [village, bourg, ville]
    E: [oui, non]
variants:
  draw: exercises.trees.variants.bank
  free: [bayes_test_error, tree_test_error]

mistakes: [natural-log, decimal-log, remainder-for-gain, accuracy]
each:
  check: answer
  solver: exercises.trees.solvers.bank
  hint:
    en: Estimate everything on the training rows. A frequency of zero makes a whole product zero.
    fr: Estimez tout sur les lignes d’apprentissage. Une fréquence nulle annule tout un produit.
criteria:
  bayes_predictions:
    title: {en: Predictions of naive Bayes, fr: Prédictions de Bayes naïf}
  bayes_test_error:
    title: {en: Test error of naive Bayes, fr: Erreur de Bayes naïf en test}
  root_gains:
    title: {en: Gains at the root, fr: Gains à la racine}
  tree:
    title: {en: The tree, fr: L’arbre}
  tree_test_error:
    title: {en: Test error of the tree, fr: Erreur de l’arbre en test}
