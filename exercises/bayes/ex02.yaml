# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Three decision rules, fr: Trois règles de décision}
statement:
  en: |
    We guess a person's job from whether they own an answering machine (`repondeur` or `non_repondeur`).
    {{ classes | table }}
    For a description $d$, the majority rule picks the class $k$ with the largest $P(k)$, the
    maximum-likelihood rule the one with the largest $P(d/k)$, and the Bayes rule the one with the largest
    $P(k/d)$. Give each rule, and the probability that it misclassifies someone drawn at random.
  fr: |
    On devine le métier d’une personne selon qu’elle a un répondeur ou non (`repondeur` ou `non_repondeur`).
    {{ classes | table }}
    Face à une description $d$, la règle majoritaire retient la classe $k$ de plus grand $P(k)$, celle du
    maximum de vraisemblance la classe de plus grand $P(d/k)$, et celle de Bayes la classe de plus grand
    $P(k/d)$. Donnez chaque règle, et sa probabilité de mal classer une personne tirée au hasard.

data:
  classes: |
    k        P(k)  P(repondeur/k)
    telecom  0.2   1
    medecin  0.3   0.9
    ouvrier  0.5   0.45
variants:
  draw: exercises.bayes.variants.professions

mistakes: [likelihood-for-posterior, prior-used, accuracy]
each:
  check: answer
  solver: exercises.bayes.solvers.professions
  hint:
    en: Tabulate $P(d/k) P(k)$ for every description and class. The rules and their errors can be read from it.
    fr: >-
      Dressez le tableau des $P(d/k) P(k)$ pour chaque description et chaque classe : règles et erreurs s’y
      lisent.
criteria:
  majority_rule:
    title: {en: Majority rule, fr: Règle majoritaire}
  likelihood_rule:
    title: {en: Maximum-likelihood rule, fr: Règle du maximum de vraisemblance}
  bayes_rule:
    title: {en: Bayes rule, fr: Règle de Bayes}
  error_majority:
    title: {en: Error of the majority rule, fr: Erreur de la règle majoritaire}
  error_likelihood:
    title: {en: Error of the maximum-likelihood rule, fr: Erreur de la règle du maximum de vraisemblance}
  error_bayes:
    title: {en: Error of the Bayes rule, fr: Erreur de la règle de Bayes}
