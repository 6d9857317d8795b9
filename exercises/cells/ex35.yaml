# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Association cells, fr: Cellules d’association}
statement:
  en: |
    A cell with weights `[w0, w1, ..., wn]` outputs 1 when $w_0 + \sum w_i x_i > 0$, and 0 otherwise. We now
    put one hidden layer of *association cells* before the deciding cell. A cell depends on the inputs to
    which it gives a non-zero weight. For instance, "exactly one input is on" takes a cell per input (weight 1
    in the decision), an AND cell per pair (weight −2), and $w_0 = −0.5$.

    1. On a line of $n$ inputs, prove that each class can be recognised, and give a network for the stated
       size.
       - Symmetric vectors, with at most 2 inputs per hidden cell ($n = {{ symmetric }}$).
       - Vectors whose ones, if any, form one block, when a hidden cell's inputs are at most 1 apart
         ($n = {{ connected }}$).
       - Exactly $m$ ones, with at most 2 inputs per hidden cell ($n = {{ exactly.n }}$,
         $m = {{ exactly.m }}$).
    2. On a grid, prove that connected figures cannot be recognised when a hidden cell's inputs are at most
       $d$ apart. Use 5 rows and $d + 2$ columns or more: rows 1, 3 and 5 are black, and the first and last
       columns each have one more black square, in row 2 or row 4.
  fr: |
    Une cellule de poids `[w0, w1, ..., wn]` répond 1 quand $w_0 + \sum w_i x_i > 0$, et 0 sinon. On place
    maintenant une couche cachée de *cellules d’association* avant la cellule de décision. Une cellule dépend
    des entrées auxquelles elle donne un poids non nul. Ainsi, « une seule entrée est active » demande une
    cellule par entrée (poids 1 dans la décision), un ET par paire (poids −2) et $w_0 = −0,5$.

    1. Sur une ligne de $n$ entrées, prouvez que chaque classe est reconnaissable, et donnez un réseau pour la
       taille indiquée.
       - Les vecteurs symétriques, avec au plus 2 entrées par cellule cachée ($n = {{ symmetric }}$).
       - Ceux dont les uns éventuels forment un bloc, les entrées d’une cellule cachée étant distantes d’au
         plus 1 ($n = {{ connected }}$).
       - Exactement $m$ uns, avec au plus 2 entrées par cellule cachée ($n = {{ exactly.n }}$,
         $m = {{ exactly.m }}$).
    2. Sur une grille, prouvez que les figures connexes ne sont pas reconnaissables si les entrées d’une
       cellule cachée sont distantes d’au plus $d$. Prenez 5 lignes et au moins $d + 2$ colonnes : les lignes
       1, 3 et 5 sont noires, et les deux colonnes extrêmes ont chacune une case noire de plus, en ligne 2 ou
       4.

data:
  symmetric: 4
  connected: 5
  exactly: {n: 4, m: 2}

mistakes: [loose-threshold]
each:
  check: answer
  solver: exercises.cells.solvers.association
  hint:
    en: Let each hidden cell spot one local pattern, and the deciding cell count them.
    fr: Faites repérer un motif local à chaque cellule cachée, et compter ces motifs à la cellule de décision.
criteria:
  q1_proofs:
    title: {en: Proofs of question 1, fr: Preuves de la question 1}
    hint: null
    model:
      en: >-
        Symmetric: a cell spots each 1 that faces a 0, and none may fire. One block: a cell spots each start
        of a block, and one at most may fire. Exactly $m$: with $s$ ones, single and pair cells give $s$ and
        $s(s − 1)/2$, hence $1 − (s − m)^2$.
      fr: >-
        Symétrie : une cellule repère chaque 1 qui fait face à un 0, et aucune ne doit s’activer. Un bloc :
        une cellule repère chaque début de bloc, et une au plus peut s’activer. Exactement $m$ : avec $s$ uns,
        les cellules simples et de paires donnent $s$ et $s(s − 1)/2$, d’où $1 − (s − m)^2$.
    rubric:
      en: A third for each class, for general $n$ and $m$.
      fr: Un tiers par classe, pour $n$ et $m$ quelconques.
  symmetric:
    title: {en: Network for symmetry, fr: Réseau pour la symétrie}
  connected:
    title: {en: Network for a single block, fr: Réseau pour un seul bloc}
  exactly_m:
    title: {en: Network for exactly m ones, fr: Réseau pour exactement m uns}
  q2_proof:
    title: {en: Proof of question 2, fr: Preuve de la question 2}
    hint: null
    model:
      en: >-
        No hidden cell sees both ends, so the deciding sum is L(left) + R(right) + a constant. The figure is
        connected exactly when the two squares are in different rows. The two connected figures and the two
        others then have the same total, which cannot be both positive and not.
      fr: >-
        Aucune cellule cachée ne voit les deux bords, donc la somme de décision vaut G(gauche) + D(droite) +
        une constante. La figure est connexe exactement quand les deux cases sont sur des lignes différentes.
        Les deux figures connexes et les deux autres ont alors le même total, qui ne peut être à la fois
        positif et négatif ou nul.
    rubric:
      en: Half for splitting the sum; half for the contradiction.
      fr: Moitié pour le découpage de la somme ; moitié pour la contradiction.
