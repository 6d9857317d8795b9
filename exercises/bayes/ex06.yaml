title:
  en: Swedish or French?
  fr: Suédois ou français ?
statement:
  en: |
    We guess a nationality from height and hair colour. Each row gives percentages within a nationality.
    {{ percentages | table }}
    1. In a room where the share of Swedes is {{ p }}, give the majority, maximum-likelihood and Bayes rules.
    2. Compute the error of each.
    3. The share $p$ of Swedes is now unknown. Give the values of $p$ at which the Bayes rule changes, then
       the Bayes rules by increasing $p$ ($0 < p < 1$). Which has the least worst error over all $p$ in [0,
       1], and what is that error?
  fr: |
    On devine une nationalité d’après la taille et la couleur des cheveux. Chaque ligne donne des pourcentages
    au sein d’une nationalité.
    {{ percentages | table }}
    1. Dans une salle où la part des Suédois vaut {{ p }}, donnez les règles majoritaire, du maximum de
       vraisemblance et de Bayes.
    2. Calculez l’erreur de chacune.
    3. La part $p$ des Suédois est maintenant inconnue. Donnez les valeurs de $p$ où la règle de Bayes change,
       puis les règles de Bayes par $p$ croissant ($0 < p < 1$). Pour laquelle l’erreur maximale, $p$
       parcourant [0, 1], est-elle la plus faible, et que vaut cette erreur ?

data:
  percentages: |
    k         petit_brun  petit_blond  grand_brun  grand_blond
    suedois   10          20           30          40
    francais  25          25           25          25
  p: 0.6
variants:
  draw: exercises.bayes.variants.minimax

mistakes: [likelihood-for-posterior, prior-used, accuracy, local-worst-error]
each:
  check: answer
  solver: exercises.bayes.solvers.minimax
  hint:
    en: For each description, compare $p P(d/\text{suedois})$ with $(1 − p) P(d/\text{francais})$.
    fr: Pour chaque description, comparez $p P(d/\text{suedois})$ et $(1 − p) P(d/\text{francais})$.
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
  q3_thresholds:
    title:
      en: Values of p where the rule changes, in increasing order
      fr: Valeurs de p où la règle change, par ordre croissant
  q3_rule_1:
    title: {en: First Bayes rule, fr: Première règle de Bayes}
  q3_rule_2:
    title: {en: Second Bayes rule, fr: Deuxième règle de Bayes}
  q3_rule_3:
    title: {en: Third Bayes rule, fr: Troisième règle de Bayes}
  q3_rule_4:
    title: {en: Fourth Bayes rule, fr: Quatrième règle de Bayes}
  q3_rule_5:
    title: {en: Fifth Bayes rule, fr: Cinquième règle de Bayes}
  minimax_rule:
    title: {en: Minimax rule, fr: Règle du minimax}
  minimax_error:
    title: {en: Worst error of the minimax rule, fr: Pire erreur de la règle du minimax}
