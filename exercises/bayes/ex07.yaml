# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Naive Bayes on patients, fr: Bayes naïf sur des patients}
statement:
  en: |
    Patients are healthy (S) or ill (M). T means abnormal blood pressure and C abnormal cholesterol; the two
    are independent given the class. In a tree, the true branch comes first.
    {{ classes | table }}
    1. Write the Bayes rule as a decision tree.
    2. Compute the error of C1, the tree `S`; of C2, the tree `T(M,S)`; and of the Bayes rule.
    3. Deciding $k$ (a row) when the truth is $i$ (a column) costs $\text{cout}(k,i)$. Write as a tree the
       rule that minimises $\sum \text{cout}(k,i) P(i/d)$.
    {{ costs | table }}
  fr: |
    Un patient est sain (S) ou malade (M). T signale une tension anormale et C un cholestérol anormal ; ils
    sont indépendants sachant la classe. Dans un arbre, la branche vraie vient en premier.
    {{ classes | table }}
    1. Écrivez la règle de Bayes comme un arbre de décision.
    2. Calculez l’erreur de C1, l’arbre `S` ; de C2, l’arbre `T(M,S)` ; et de la règle de Bayes.
    3. Décider $k$ (en ligne) quand la vérité est $i$ (en colonne) coûte $\text{cout}(k,i)$. Écrivez comme un
       arbre la règle qui minimise $\sum \text{cout}(k,i) P(i/d)$.
    {{ costs | table }}

data:
  classes: |
    k  P(k)  P(T/k)  P(C/k)
    S  0.7   0.25    0.4
    M  0.3   0.7     0.7
  costs: |
    cout(k,i)  S  M
    S          0  2
    M          1  0
variants:
  draw: exercises.bayes.variants.patients
  free: [bayes_tree, cost_tree]

mistakes: [likelihood-for-posterior, transposed-costs, accuracy]
each:
  check: answer
  solver: exercises.bayes.solvers.patients
  hint:
    en: Compute $P(d/k) P(k)$ for the four descriptions and both classes.
    fr: Calculez $P(d/k) P(k)$ pour les quatre descriptions et les deux classes.
criteria:
  bayes_tree:
    title: {en: Tree of the Bayes rule, fr: Arbre de la règle de Bayes}
  error_c1:
    title: {en: Error of C1, fr: Erreur de C1}
  error_c2:
    title: {en: Error of C2, fr: Erreur de C2}
  error_bayes:
    title: {en: Error of the Bayes rule, fr: Erreur de la règle de Bayes}
  cost_tree:
    title: {en: Tree of the minimum-cost rule, fr: Arbre de la règle du coût minimum}
