# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Sunburn, fr: Coups de soleil}
statement:
  en: |
    Class 1 got sunburnt and class 0 did not. The subject comes from Winston's *Artificial Intelligence*.
    {{ table | table }}
    1. Using `{{ alone }}` alone, estimate $P(k)$ and each $P(\text{value}/k)$. Give the majority,
       maximum-likelihood and Bayes rules.
    2. Using all attributes, give the entropy gains at the root and the greedy tree.
    3. Turn the tree into rules. One condition of one rule can go without contradicting the data: which
       attribute does it test? Are the simplified rules exactly the paths of a tree?
  fr: |
    La classe 1 a pris un coup de soleil, la classe 0 non. Le sujet vient d’*Artificial Intelligence*, de
    Winston.
    {{ table | table }}
    1. Avec `{{ alone }}` pour seul attribut, estimez $P(k)$ et chaque $P(\text{valeur}/k)$. Donnez les règles
       majoritaire, du maximum de vraisemblance et de Bayes.
    2. Avec tous les attributs, donnez les gains d’entropie à la racine et l’arbre glouton.
    3. Traduisez l’arbre en règles. L’une d’elles peut perdre une condition sans contredire les données : sur
       quel attribut porte cette condition ? Les règles simplifiées sont-elles exactement les chemins d’un
       arbre ?

data:
  table: |
    no  cheveux  taille  poids  creme  classe
    1   blond    moyen   leger  non    1
    2   blond    grand   moyen  oui    0
    3   brun     petit   moyen  oui    0
    4   blond    petit   moyen  non    1
    5   roux     moyen   lourd  non    1
    6   brun     grand   lourd  non    0
    7   brun     moyen   lourd  non    0
    8   blond    petit   leger  oui    0
  classes: [0, 1]
  branches:
    cheveux: [blond, brun, roux]
    taille: [petit, moyen, grand]
    poids: [leger, moyen, lourd]
    creme: [oui, non]
  alone: poids
  aliases: {crème solaire: creme}
variants:
  draw: exercises.trees.variants.sunburn
  same: [q3_is_tree]

mistakes: [prior-used, natural-log, decimal-log, remainder-for-gain]
each:
  check: answer
  solver: exercises.trees.solvers.sunburn
  hint:
    en: Count within each class for the estimates, and within each branch for the gains.
    fr: Comptez au sein de chaque classe pour les estimations, et de chaque branche pour les gains.
criteria:
  estimates_0:
    title: {en: Estimates for class 0, fr: Estimations pour la classe 0}
  estimates_1:
    title: {en: Estimates for class 1, fr: Estimations pour la classe 1}
  majority_rule:
    title: {en: Majority rule, fr: Règle majoritaire}
  likelihood_rule:
    title: {en: Maximum-likelihood rule, fr: Règle du maximum de vraisemblance}
  bayes_rule:
    title: {en: Bayes rule, fr: Règle de Bayes}
  root_gains:
    title: {en: Gains at the root, fr: Gains à la racine}
  tree:
    title: {en: The tree, fr: L’arbre}
  q3_rules:
    title: {en: The rules and their simplification, fr: Les règles et leur simplification}
    hint: null
    model:
      en: >-
        Write one rule per leaf. A condition can go if the shorter rule still covers no example of the other
        class. That rule then overlaps others, which the paths of a tree never do.
      fr: >-
        On écrit une règle par feuille. Une condition est superflue si la règle raccourcie ne couvre toujours
        aucun exemple de l’autre classe. Cette règle en recouvre alors d’autres, ce que ne font jamais les
        chemins d’un arbre.
    rubric:
      en: Half for the rules; half for a simplification checked on the data.
      fr: Moitié pour les règles ; moitié pour une simplification vérifiée sur les données.
  q3_dropped_attribute:
    title: {en: Attribute of the removable condition, fr: Attribut de la condition superflue}
  q3_is_tree:
    title:
      en: Do the simplified rules form a tree?
      fr: Les règles simplifiées forment-elles un arbre ?
