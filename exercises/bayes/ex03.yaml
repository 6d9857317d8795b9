# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title:
  en: Which coin is it?
  fr: De quelle pièce s’agit-il ?
statement:
  en: |
    A coin belongs to one of these classes, which differ in their chance of heads (F; tails is P).
    {{ classes | table }}
    Tossed {{ tosses | length }} times, it gives $d$ = `{{ tosses }}`.

    1. Express each $P(k/d)$ in terms of `f`, the number of F in a sequence of that length.
    2. Compute them for our sequence, and give the class that the Bayes rule picks.
    3. The same coin is about to be tossed as many times again. Which priors should now be used?
  fr: |
    Une pièce appartient à l’une de ces classes, qui diffèrent par la probabilité de Face (F ; Pile se note
    P).
    {{ classes | table }}
    En {{ tosses | length }} lancers, elle donne $d$ = `{{ tosses }}`.

    1. Exprimez chaque $P(k/d)$ en fonction de `f`, le nombre de F d’une suite de cette longueur.
    2. Calculez-les pour notre suite, et donnez la classe que retient la règle de Bayes.
    3. La même pièce va servir pour une seconde série. Quelles probabilités a priori prendre désormais ?

data:
  classes: |
    k  P(k)  P(F/k)
    1  1/3   1/2
    2  1/3   1/3
    3  1/3   1/4
  tosses: PPFPPFPFPPPFPPFPFPPF
variants:
  draw: exercises.bayes.variants.coins

mistakes: [likelihood-for-posterior]
each:
  check: answer
  solver: exercises.bayes.solvers.coins
  hint:
    en: The tosses are independent, so $P(d/k)$ is a product. The posteriors must add up to 1.
    fr: >-
      Les lancers sont indépendants, donc $P(d/k)$ est un produit. Les probabilités a posteriori ont pour
      somme 1.
criteria:
  formula_1:
    title: {en: Formula for $P(1/d)$, fr: Formule de $P(1/d)$}
  formula_2:
    title: {en: Formula for $P(2/d)$, fr: Formule de $P(2/d)$}
  formula_3:
    title: {en: Formula for $P(3/d)$, fr: Formule de $P(3/d)$}
  posteriors:
    title: {en: Posteriors of the sequence, fr: Probabilités a posteriori de la suite}
  bayes_class:
    title: {en: Class under the Bayes rule, fr: Classe selon la règle de Bayes}
  next_priors:
    title: {en: Priors for the second run, fr: Probabilités a priori de la seconde série}
