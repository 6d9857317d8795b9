# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Prime digits, fr: Les chiffres premiers}
statement:
  en: |
    The ten digits are equally likely. Class 1 holds the primes ({{ primes }}), and class 0 the others. A
    segment is 1 when lit.
    {{ digits | table }}
    A cell with weights `[w0, w1, ..., wn]` outputs 1 when $w_0 + \sum w_i x_i > 0$, and 0 otherwise.

    1. Seeing only `{{ alone }}`, give the majority, maximum-likelihood and Bayes rules, and their errors.
    2. With all seven segments, grow the tree of highest entropy gain until it is perfect.
    3. Segment `{{ broken }}` fails and stays at 0. How does the tree class each digit, and with what error?
    4. Turn the tree into a network over the seven segments.
    5. Give one cell over {{ three }} that recognises the primes.
    6. Can one cell tell the digits from all other patterns? Back your answer with weights or with a
       certificate (see ex33).
  fr: |
    Les dix chiffres sont équiprobables. La classe 1 réunit les premiers ({{ primes }}), la classe 0 les
    autres. Un segment allumé vaut 1.
    {{ digits | table }}
    Une cellule de poids `[w0, w1, ..., wn]` répond 1 quand $w_0 + \sum w_i x_i > 0$, et 0 sinon.

    1. En ne voyant que `{{ alone }}`, donnez les règles majoritaire, du maximum de vraisemblance et de Bayes,
       et leurs erreurs.
    2. Avec les sept segments, construisez l’arbre de plus fort gain d’entropie jusqu’à ce qu’il soit parfait.
    3. Le segment `{{ broken }}` grille et reste à 0. Comment l’arbre classe-t-il chaque chiffre, et avec
       quelle erreur ?
    4. Changez l’arbre en un réseau sur les sept segments.
    5. Donnez une cellule sur {{ three }} qui reconnaît les premiers.
    6. Une cellule peut-elle distinguer les chiffres de tous les autres motifs ? Appuyez votre réponse par des
       poids ou par un certificat (voir ex33).

borrows: [ex36]
data:
  primes: [2, 3, 5, 7]
  alone: l4
  broken: l1
  three: [l1, l2, l6]

mistakes: [likelihood-for-posterior, prior-used, accuracy, loose-threshold, threshold-sign]
each:
  check: answer
  solver: exercises.cells.solvers.prime_digits
  hint:
    en: Work from this table, in which the 6 has no top bar, and try your answer on all ten digits.
    fr: Partez de ce tableau, où le 6 n’a pas de barre en haut, et essayez votre réponse sur les dix chiffres.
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
  tree:
    title: {en: The tree, fr: L’arbre}
  broken_classes:
    title: {en: Classes with the broken segment, fr: Classes avec le segment grillé}
  broken_error:
    title: {en: Error with the broken segment, fr: Erreur avec le segment grillé}
  network:
    title: {en: The network, fr: Le réseau}
  weights_l1_l2_l6:
    title: {en: Weights over three segments, fr: Poids sur trois segments}
  digits_separable:
    title:
      en: Can one cell tell digits from other patterns?
      fr: Une cellule distingue-t-elle les chiffres des autres motifs ?
    witnesses: {if_yes: digits_weights, if_no: digits_certificate}
  digits_certificate:
    title: {en: Evidence for that answer, fr: Justification de cette réponse}
    hint: null # any hint would tell which evidence exists
