title: {en: Two attributes that work together, fr: Deux attributs qui vont de pair}
statement:
  en: |
    Each row counts $n$ individuals.
    {{ table | table }}
    Give the entropy gains of A and B at the root. Should the construction stop there? Put either at the root,
    give the other's gain one level down, and finish the tree. What do you notice? What would happen with
    further attributes C to Z, and what could be done about it?
  fr: |
    Chaque ligne compte $n$ individus.
    {{ table | table }}
    Donnez les gains d’entropie de A et de B à la racine. La construction doit-elle s’arrêter là ? Placez l’un
    des deux à la racine, donnez le gain de l’autre un niveau plus bas, et terminez l’arbre.
    Qu’observez-vous ? Qu’arriverait-il avec d’autres attributs C à Z, et que pourrait-on y faire ?

data:
  table: |
    A      B      n   classe
    true   true   50  2
    true   false  50  1
    false  true   50  1
    false  false  50  2
  classes: [1, 2]
  branches: {A: ["true", "false"], B: ["true", "false"]}

mistakes: [natural-log, decimal-log, remainder-for-gain]
each:
  check: answer
  solver: exercises.trees.solvers.no_gain
  hint:
    en: Count each class on each branch, at both levels.
    fr: Comptez chaque classe sur chaque branche, aux deux niveaux.
criteria:
  root_gains:
    title: {en: Gains at the root, fr: Gains à la racine}
  should_stop:
    title:
      en: Should one stop at the root?
      fr: Faut-il s’arrêter à la racine ?
  second_gain:
    title: {en: Gain one level down, fr: Gain un niveau plus bas}
  tree:
    title: {en: The tree, fr: L’arbre}
  remarks:
    title: {en: Remarks, fr: Remarques}
    hint: null
    model:
      en: >-
        Neither attribute tells anything alone, yet together they fix the class, as in XOR. A gain of zero
        does not show that a test is useless.
      fr: >-
        Seul, aucun attribut n’apprend rien ; ensemble, ils fixent la classe, comme dans un OU exclusif. Un
        gain nul ne prouve pas qu’un test est inutile.
    rubric:
      en: Half for the null gains; half for the perfect tree that follows.
      fr: Moitié pour les gains nuls ; moitié pour l’arbre parfait obtenu ensuite.
  extra_attributes:
    title: {en: With attributes C to Z, fr: Avec les attributs C à Z}
    hint: null
    model:
      en: >-
        Irrelevant attributes have small gains by chance and are preferred to A and B, giving a large tree
        that generalises badly. Looking two tests ahead, or testing pairs, mends this at a cost in time.
      fr: >-
        Des attributs sans rapport ont par hasard un petit gain et passent avant A et B, d’où un grand arbre
        qui généralise mal. Anticiper de deux tests, ou tester des couples, y remédie au prix de plus de
        calculs.
    rubric:
      en: Half for the wrong choices; half for a remedy.
      fr: Moitié pour les mauvais choix ; moitié pour un remède.
