title: {en: Error correction on OR, fr: Correction d’erreur sur le OU}
statement:
  en: |
    A cell with weights `[w0, w1, ..., wn]` outputs 1 when $w_0 + \sum w_i x_i > 0$, and 0 otherwise. Error
    correction goes round the examples in order, until a whole pass changes nothing. When the output $o$
    differs from the class $c$, it adds $(c − o)x$ to the weights, with $x_0 = 1$. Write one row after each
    correction, and none for the start.
    {{ table | table }}
    List the corrections from each of these starts.
    {{ starts | table }}
  fr: |
    Une cellule de poids `[w0, w1, ..., wn]` répond 1 quand $w_0 + \sum w_i x_i > 0$, et 0 sinon. La
    correction d’erreur parcourt les exemples dans l’ordre, en boucle, jusqu’à une passe entière sans
    changement. Quand la sortie $o$ diffère de la classe $c$, elle ajoute $(c − o)x$ aux poids, avec
    $x_0 = 1$. Écrivez une ligne après chaque correction, et aucune pour le départ.
    {{ table | table }}
    Énumérez les corrections à partir de chacun de ces départs.
    {{ starts | table }}

data:
  table: |
    x1  x2  c
    0   0   0
    0   1   1
    1   0   1
    1   1   1
  starts: |
    trace  w0  w1  w2
    a      0   0   0
    b      1   1   1
    c      1   -1  1
variants:
  draw: exercises.cells.variants.starts

mistakes: [loose-threshold, idle-rows]
each:
  check: answer
  solver: exercises.cells.solvers.boolean_traces
  hint:
    en: After a correction, go on with the next example. A sum of exactly zero gives the output 0.
    fr: Après une correction, passez à l’exemple suivant. Une somme nulle donne la sortie 0.
criteria:
  trace_a:
    title: {en: Corrections from start a, fr: Corrections depuis le départ a}
  trace_b:
    title: {en: Corrections from start b, fr: Corrections depuis le départ b}
  trace_c:
    title: {en: Corrections from start c, fr: Corrections depuis le départ c}
