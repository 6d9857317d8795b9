title: {en: Mushrooms and costs, fr: Champignons et coûts}
statement:
  en: |
    Mushrooms are poisonous (class 1) or edible (class 2), and all we see is whether they have a volva. A
    picker takes those that her rule calls edible.
    {{ classes | table }}
    1. Compute $P(1/\text{volve})$. Under the Bayes rule, does she pick mushrooms with a volva? Would you
       trust that rule?
    2. Deciding $k$ (a row) when the truth is $i$ (a column) now costs $\text{cout}(k,i)$. The mean cost of
       deciding $k$ is $\sum \text{cout}(k,i) P(i/d)$, with $0 × ∞ = 0$. Compute it for class 1 given a volva.
       If she takes the cheapest decision, does she pick them?
    {{ costs | table }}
  fr: |
    Un champignon est vénéneux (classe 1) ou comestible (classe 2), et l’on voit seulement s’il a une volve.
    Une cueilleuse prend ceux que sa règle déclare comestibles.
    {{ classes | table }}
    1. Calculez $P(1/\text{volve})$. Avec la règle de Bayes, prend-elle les champignons à volve ? Vous
       fieriez-vous à cette règle ?
    2. Décider $k$ (en ligne) quand la vérité est $i$ (en colonne) coûte maintenant $\text{cout}(k,i)$. Le
       coût moyen de la décision $k$ est $\sum \text{cout}(k,i) P(i/d)$, avec $0 × ∞ = 0$. Calculez-le pour la
       classe 1 en présence d’une volve. Si elle choisit la décision la moins coûteuse, les prend-elle ?
    {{ costs | table }}

data:
  classes: |
    k  P(k)  P(volve/k)
    1  0.05  0.9
    2  0.95  0.2
  costs: |
    cout(k,i)  1  2
    1          0  2
    2          ∞  0
variants:
  draw: exercises.bayes.variants.mushrooms
  same: [q1_pick, q2_pick]

mistakes: [likelihood-for-posterior, not-normalised, transposed-costs]
each:
  check: answer
  solver: exercises.bayes.solvers.mushrooms
  hint:
    en: Start from both posteriors given a volva.
    fr: Partez des deux probabilités a posteriori sachant la volve.
criteria:
  q1_posterior:
    title: {en: '$P(\text{poisonous}/\text{volve})$', fr: '$P(\text{vénéneux}/\text{volve})$'}
  q1_pick:
    title:
      en: Are they picked under the Bayes rule?
      fr: Les prend-elle avec la règle de Bayes ?
  q1_discussion:
    title:
      en: Would you use this rule?
      fr: Utiliseriez-vous cette règle ?
    hint: null
    model:
      en: >-
        No. The Bayes rule minimises the number of mistakes and treats them all alike, whereas eating a
        poisonous mushroom is far worse than leaving a good one.
      fr: >-
        Non. La règle de Bayes minimise le nombre d’erreurs sans les distinguer, alors que manger un
        champignon vénéneux est bien pire qu’en laisser un bon.
    rubric:
      en: Full marks for seeing that the two mistakes have unequal costs.
      fr: Tous les points si l’inégalité des coûts des deux erreurs est relevée.
  q2_cost_class1:
    title: {en: Mean cost of deciding class 1 given a volva, fr: Coût moyen de la classe 1 sachant la volve}
  q2_pick:
    title:
      en: Are they picked under the minimum-cost rule?
      fr: Les prend-elle avec la règle du coût minimum ?
