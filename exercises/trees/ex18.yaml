# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Missing values, fr: Valeurs manquantes}
statement:
  en: |
    A `?` marks a missing value.
    {{ table | table }}
    Trees take the highest entropy gain. A node becomes a majority leaf as soon as it misclassifies at most
    {{ tolerated }} of its examples.

    1. Fill the gaps with the commonest `{{ incomplete }}` of the whole sample. Which is it? Does a perfect
       tree then exist? Give the gains at the root and the tree.
    2. Do the same with the commonest value in each example's own class.
    3. C4.5 instead shares an example among the branches, in proportion to the known values at that node. What
       must change in the algorithm?
  fr: |
    Un `?` signale une valeur manquante.
    {{ table | table }}
    Les arbres suivent le plus fort gain d’entropie. Un nœud devient une feuille majoritaire dès qu’il classe
    mal au plus {{ tolerated }} de ses exemples.

    1. Comblez les trous par la valeur de `{{ incomplete }}` la plus fréquente dans tout l’échantillon.
       Laquelle est-ce ? Un arbre parfait existe-t-il alors ? Donnez les gains à la racine et l’arbre.
    2. Faites de même avec la valeur la plus fréquente dans la classe de chaque exemple.
    3. C4.5 partage plutôt l’exemple entre les branches, au prorata des valeurs connues en ce nœud. Que
       faut-il changer à l’algorithme ?

data:
  table: |
    no  forme  taille  couleur  classe
    1   rond   petit   bleu     oui
    2   carre  grand   rouge    non
    3   rond   ?       blanc    oui
    4   carre  petit   bleu     oui
    5   rond   grand   bleu     oui
    6   carre  grand   blanc    non
    7   carre  ?       blanc    oui
    8   carre  grand   bleu     non
    9   carre  petit   rouge    oui
    10  rond   grand   blanc    oui
  classes: [oui, non]
  branches: {forme: [rond, carre], taille: [petit, grand], couleur: [bleu, blanc, rouge]}
  incomplete: taille
  tolerated: 1
variants:
  draw: exercises.trees.variants.missing_values

mistakes: [natural-log, decimal-log, remainder-for-gain, grown-too-far]
each:
  check: answer
  solver: exercises.trees.solvers.missing_values
  hint:
    en: Rewrite the table after each filling, and look for equal descriptions.
    fr: Réécrivez le tableau après chaque remplissage, et cherchez les descriptions identiques.
criteria:
  q1_value:
    title: {en: Commonest value overall, fr: Valeur la plus fréquente}
  q1_perfect_exists:
    title:
      en: Is there a perfect tree after the first filling?
      fr: Un arbre parfait existe-t-il après le premier remplissage ?
  q1_root_gains:
    title: {en: Gains after the first filling, fr: Gains après le premier remplissage}
  q1_tree:
    title: {en: First tree, fr: Premier arbre}
  q2_values:
    title: {en: Values filled in by class, fr: Valeurs choisies par classe}
  q2_perfect_exists:
    title:
      en: Is there a perfect tree after the second filling?
      fr: Un arbre parfait existe-t-il après le second remplissage ?
  q2_root_gains:
    title: {en: Gains after the second filling, fr: Gains après le second remplissage}
  q2_tree:
    title: {en: Second tree, fr: Second arbre}
  q3_c45:
    title: {en: Fractional examples, fr: Exemples fractionnaires}
    hint: null
    model:
      en: >-
        Examples carry weights, at first 1. One whose tested value is missing goes down every branch, its
        weight multiplied by that value's frequency. Counts in gains and leaves become sums of weights. To
        classify, follow every branch and add up the weights by class.
      fr: >-
        Chaque exemple porte un poids, d’abord 1. Si la valeur testée manque, il descend dans toutes les
        branches, son poids étant multiplié par la fréquence de la valeur. Dans les gains et les feuilles,
        les effectifs deviennent des sommes de poids. Pour classer, on suit toutes les branches et l’on
        totalise les poids par classe.
    rubric:
      en: A third each for weights, weighted gains, and classification.
      fr: Un tiers chacun pour les poids, les gains pondérés et le classement.
