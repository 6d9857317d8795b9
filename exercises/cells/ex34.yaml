# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Trees against perceptrons, fr: Arbres contre perceptrons}
statement:
  en: |
    A cell with weights `[w0, w1, ..., wn]` outputs 1 when $w_0 + \sum w_i x_i > 0$, and 0 otherwise. Here
    cells read (X, Y), and 1 means `+`. Sample 1:
    {{ first | table }}
    Sample 2:
    {{ second | table }}
    1. Give a tree without error on sample 1, whose tests are `X<m` or `Y<m` with $m$ whole. Can one cell do
       as well? Back your answer with weights or with a certificate (see ex33).
    2. Do the same for sample 2.
    3. What weakness of each model do the samples show, and how could trees be helped? Turn your first tree
       into a network, by a method that would work for any tree.
  fr: |
    Une cellule de poids `[w0, w1, ..., wn]` répond 1 quand $w_0 + \sum w_i x_i > 0$, et 0 sinon. Ici les
    cellules lisent (X, Y), et 1 signifie `+`. Échantillon 1 :
    {{ first | table }}
    Échantillon 2 :
    {{ second | table }}
    1. Donnez un arbre sans erreur sur l’échantillon 1, aux tests `X<m` ou `Y<m` avec `m` entier. Une seule
       cellule peut-elle en faire autant ? Appuyez votre réponse par des poids ou par un certificat (voir
       ex33).
    2. Faites de même pour l’échantillon 2.
    3. Quelle faiblesse de chaque modèle ces échantillons révèlent-ils, et comment aider les arbres ? Changez
       votre premier arbre en réseau, par une méthode valable pour tout arbre.

data:
  first: |
    X    Y    classe
    0.5  2.5  +
    1.5  1.5  +
    2.5  0.5  +
    3.5  4.5  +
    4.5  3.5  +
    5.5  5.5  +
    0.5  4.5  -
    1.5  3.5  -
    2.5  5.5  -
    3.5  0.5  -
    4.5  2.5  -
    5.5  1.5  -
  second: |
    X    Y    classe
    0.5  1.5  +
    1.5  2.5  +
    2.5  3.5  +
    3.5  4.5  +
    1.5  0.5  -
    2.5  1.5  -
    3.5  2.5  -
    4.5  3.5  -

mistakes: [loose-threshold]
each:
  check: answer
  solver: exercises.cells.solvers.in_the_plane
  hint:
    en: Plot the points. A test cuts parallel to an axis, and a cell along any line.
    fr: Placez les points. Un test coupe parallèlement à un axe, une cellule selon une droite quelconque.
criteria:
  q1_tree:
    title: {en: Tree for sample 1, fr: Arbre de l’échantillon 1}
  q1_perceptron_exists:
    title:
      en: Can one cell classify sample 1?
      fr: Une cellule suffit-elle pour l’échantillon 1 ?
    witnesses: {if_yes: q1_weights, if_no: q1_certificate}
  q2_tree:
    title: {en: Tree for sample 2, fr: Arbre de l’échantillon 2}
  q2_perceptron_exists:
    title:
      en: Can one cell classify sample 2?
      fr: Une cellule suffit-elle pour l’échantillon 2 ?
    witnesses: {if_yes: q2_weights, if_no: q2_certificate}
  q2_weights:
    title: {en: Evidence for that answer, fr: Justification de cette réponse}
  q3_network:
    title: {en: Network for sample 1, fr: Réseau de l’échantillon 1}
  q3_discussion:
    title: {en: Weaknesses and general method, fr: Faiblesses et méthode générale}
    hint: null
    model:
      en: >-
        A tree needs a staircase for a slanted border; tests on linear combinations mend that. One cell draws
        one line only. From a tree: a cell per test, an AND cell per path to a +, and an OR of the paths.
      fr: >-
        Il faut à un arbre un escalier pour une frontière oblique ; des tests sur des combinaisons linéaires
        y remédient. Une cellule ne trace qu’une droite. À partir d’un arbre : une cellule par test, un ET
        par chemin vers un +, et le OU des chemins.
    rubric:
      en: A quarter each for the two weaknesses, the remedy and the construction.
      fr: Un quart chacun pour les deux faiblesses, le remède et la construction.
