title: {en: The minimax rule, fr: La règle du minimax}
statement:
  en: |
    Each row gives the percentage of a class that has each description.
    {{ percentages | table }}
    The probability $p$ of class 1 is unknown. Find the values of $p$ at which the Bayes rule changes. Among
    the Bayes rules met for $0 < p < 1$, choose the one whose worst error, over all $p$ in [0, 1], is least,
    and give that error.
  fr: |
    Chaque ligne donne le pourcentage d’une classe qui présente chaque description.
    {{ percentages | table }}
    La probabilité $p$ de la classe 1 est inconnue. Trouvez les valeurs de $p$ où la règle de Bayes change.
    Parmi les règles de Bayes rencontrées pour $0 < p < 1$, choisissez celle dont la pire erreur, sur tout $p$
    de [0, 1], est la plus faible, et donnez cette erreur.

data:
  percentages: |
    k  00  01  10  11
    1  80  10  10  0
    2  0   5   15  80
variants:
  draw: exercises.bayes.variants.minimax

mistakes: [local-worst-error]
each:
  check: answer
  solver: exercises.bayes.solvers.minimax
  hint:
    en: The error of a fixed rule is linear in $p$.
    fr: L’erreur d’une règle donnée est une fonction affine de $p$.
criteria:
  thresholds:
    title:
      en: Values of p where the rule changes, in increasing order
      fr: Valeurs de p où la règle change, par ordre croissant
  minimax_rule:
    title: {en: Minimax rule, fr: Règle du minimax}
  minimax_error:
    title: {en: Worst error of the minimax rule, fr: Pire erreur de la règle du minimax}
