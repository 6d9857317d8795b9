# For the instructor: the original sheet only refers to its course. The theorem's wording and the function are ours.
title: {en: One hidden layer is enough, fr: Une couche cachée suffit}
statement:
  en: |
    A cell with weights `[w0, w1, ..., wn]` outputs 1 when $w_0 + \sum w_i x_i > 0$, and 0 otherwise. Prove
    that a network with one hidden layer can compute any Boolean function. Then build one that outputs 1
    exactly on these inputs: {{ ones }}.
  fr: |
    Une cellule de poids `[w0, w1, ..., wn]` répond 1 quand $w_0 + \sum w_i x_i > 0$, et 0 sinon. Prouvez
    qu’un réseau à une couche cachée peut calculer n’importe quelle fonction booléenne. Construisez-en ensuite
    un qui répond 1 exactement sur ces entrées : {{ ones }}.

data:
  ones: ["001", "010", "111"]
variants:
  draw: exercises.cells.variants.ones

mistakes: [loose-threshold]
each:
  check: answer
  solver: exercises.cells.solvers.universality
  hint: {en: Start from a disjunctive normal form., fr: Partez d’une forme normale disjonctive.}
criteria:
  proof:
    title: {en: The proof, fr: La preuve}
    hint: null
    model:
      en: >-
        Write the function as an OR of monomials. One cell computes each: weight 1 on a plain variable, −1 on
        a negated one, and $w_0 = 1 − k$, for $k$ plain ones. An output cell with weights 1 and $w_0 = 0$
        computes their OR.
      fr: >-
        On écrit la fonction comme un OU de monômes. Une cellule calcule chacun d’eux : poids 1 pour une
        variable, −1 pour une négation, et $w_0 = 1 − k$, s’il y a $k$ variables non niées. Une cellule de
        sortie de poids 1 et de $w_0 = 0$ en calcule le OU.
    rubric:
      en: A third each for the normal form, the AND cells and the OR cell.
      fr: Un tiers chacun pour la forme normale, les cellules ET et la cellule OU.
  network:
    title: {en: The network, fr: Le réseau}
