# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Error correction on real inputs, fr: Correction d’erreur sur des entrées réelles}
statement:
  en: |
    A cell with weights `[w0, w1, ..., wn]` outputs 1 when $w_0 + \sum w_i x_i > 0$, and 0 otherwise. Error
    correction goes round the examples in order, until a whole pass changes nothing. When the output $o$
    differs from the class $c$, it adds $(c − o)x$ to the weights, with $x_0 = 1$. Write one row after each
    correction, and none for the start.
    {{ table | table }}
    List the corrections on this sample S, from the weights ({{ start }}). Then add this example at the end,
    and start again from the same weights.
    {{ added | table }}
  fr: |
    Une cellule de poids `[w0, w1, ..., wn]` répond 1 quand $w_0 + \sum w_i x_i > 0$, et 0 sinon. La
    correction d’erreur parcourt les exemples dans l’ordre, en boucle, jusqu’à une passe entière sans
    changement. Quand la sortie $o$ diffère de la classe $c$, elle ajoute $(c − o)x$ aux poids, avec
    $x_0 = 1$. Écrivez une ligne après chaque correction, et aucune pour le départ.
    {{ table | table }}
    Énumérez les corrections sur cet échantillon S, à partir des poids ({{ start }}). Ajoutez ensuite cet
    exemple à la fin, et repartez des mêmes poids.
    {{ added | table }}

data:
  table: |
    x1  x2   c
    0   2    1
    1   1    1
    1   2.5  1
    2   0    0
    3   0.5  0
  added: |
    x1  x2  c
    3   1   0
  start: [0, 0, 0]
variants:
  draw: exercises.cells.variants.real_inputs

mistakes: [loose-threshold, idle-rows]
each:
  check: answer
  solver: exercises.cells.solvers.real_traces
  hint:
    en: After a correction, go on with the next example. A sum of exactly zero gives the output 0.
    fr: Après une correction, passez à l’exemple suivant. Une somme nulle donne la sortie 0.
criteria:
  trace_s:
    title: {en: Corrections on S, fr: Corrections sur S}
  trace_extended:
    title: {en: Corrections with the added example, fr: Corrections avec l’exemple ajouté}
