title:
  en: Machine learning
  fr: Apprentissage automatique
libraries: [numpy, matplotlib.pyplot, sklearn.datasets]
public: [exercises.kinds, exercises.perceptron, reference.perceptron, exercises.programs.properties]
assignments:
  perceptron:
    title:
      en: Perceptron lab
      fr: TP perceptron
    exercises: [perceptron]
  sheet:
    title:
      en: Exercise sheet
      fr: Feuille d’exercices
    exercises: [
      ex01, ex02, ex03, ex04, ex05, ex06, ex07, ex08, ex09, ex10, ex11,
      ex12, ex13, ex14, ex15, ex16, ex17, ex18, ex19, ex20, ex21, ex22,
      ex23, ex24, ex25, ex26, ex27, ex28, ex29, ex30, ex31, ex32, ex33,
      ex34, ex35, ex36, ex37, ex38, ex39, ex40, ex41, ex42, ex43, ex44
    ]
  algorithms:
    title:
      en: The algorithms behind the sheet
      fr: Les algorithmes de la feuille
    exercises: [decision_rules, tree_building, tree_pruning, intervals]

# Classic mistakes, which the specs list by id.
mistakes:
  natural-log:
    title: {en: Natural logarithm in place of log2, fr: Logarithme népérien au lieu de log2}
    hint:
      en: "Entropy is in bits: divide ln by ln 2."
      fr: "L’entropie se compte en bits : divisez ln par ln 2."
  decimal-log:
    title: {en: Decimal logarithm in place of log2, fr: Logarithme décimal au lieu de log2}
    hint:
      en: "A calculator's log is in base 10: divide it by log 2."
      fr: "Le log d’une calculatrice est en base 10 : divisez-le par log 2."
  halved-gini:
    title: {en: Another scale for Gini, fr: Gini à une autre échelle}
    hint:
      en: Use 1 − Σ p², summed over all the classes.
      fr: Utilisez 1 − Σ p², la somme portant sur toutes les classes.
  remainder-for-gain:
    title: {en: Remaining impurity in place of gain, fr: Impureté restante au lieu du gain}
    hint:
      en: A gain is what the test removes from the node's impurity.
      fr: Le gain est ce que le test retire à l’impureté du nœud.
  grown-too-far:
    title: {en: Stopping rule ignored, fr: Règle d’arrêt ignorée}
    hint: {en: Read again when a node becomes a leaf., fr: Relisez à quel moment un nœud devient une feuille.}
  likelihood-for-posterior:
    title: {en: Likelihood in place of posterior, fr: Vraisemblance au lieu de la probabilité a posteriori}
    hint:
      en: "$P(d/k)$ is not $P(k/d)$: go through Bayes' formula."
      fr: "$P(d/k)$ n’est pas $P(k/d)$ : passez par la formule de Bayes."
  prior-used:
    title: {en: Priors in the likelihood rule, fr: Probabilités a priori dans la règle de vraisemblance}
    hint: {en: This rule compares the $P(d/k)$ alone., fr: Cette règle ne compare que les $P(d/k)$.}
  not-normalised:
    title: {en: Posterior not normalised, fr: Probabilité a posteriori non normalisée}
    hint: {en: Bayes' formula has a denominator., fr: La formule de Bayes a un dénominateur.}
  transposed-costs:
    title: {en: Transposed costs, fr: Coûts transposés}
    hint:
      en: In cout(k,i), k is the decision and i the truth.
      fr: Dans cout(k,i), k est la décision et i la vérité.
  local-worst-error:
    title: {en: Worst error over too few values of p, fr: Pire erreur sur trop peu de valeurs de p}
    hint:
      en: As p is unknown, a rule must face all of [0, 1], not only where it is the Bayes rule.
      fr: Comme p est inconnu, une règle affronte tout [0, 1], et pas seulement la zone où elle est de Bayes.
  no-smoothing:
    title: {en: No Laplace smoothing, fr: Pas de lissage de Laplace}
    hint:
      en: Use the statement's estimate, under which no word has probability zero.
      fr: Utilisez l’estimation de l’énoncé, où aucun mot n’a une probabilité nulle.
  accuracy:
    title: {en: Success rate in place of error, fr: Taux de réussite au lieu de l’erreur}
    hint: {en: Count the cases that are classed wrongly., fr: Comptez les cas mal classés.}
  count-for-rate:
    title: {en: A count in place of a rate, fr: Un effectif au lieu d’un taux}
    hint:
      en: A weighted mean is divided by the total weight.
      fr: Une moyenne pondérée se divise par le poids total.
  no-binomial-coefficient:
    title: {en: Binomial coefficient forgotten, fr: Coefficient binomial oublié}
    hint:
      en: The same number of tails can come in several orders.
      fr: Un même nombre de piles peut sortir dans plusieurs ordres.
  bound-left-out:
    title: {en: Last term left out, fr: Dernier terme oublié}
    hint: {en: The bound itself is included., fr: La borne elle-même est comprise.}
  no-square-root:
    title: {en: Square root forgotten, fr: Racine carrée oubliée}
    hint:
      en: A standard deviation is the square root of a variance.
      fr: Un écart-type est la racine carrée d’une variance.
  two-sided-z:
    title: {en: Two-sided level for a one-sided bound, fr: Niveau bilatéral pour une borne unilatérale}
    hint:
      en: The interval [0, b] leaves out one tail, and the table assumes two.
      fr: L’intervalle [0, b] n’écarte qu’une queue, alors que la table en suppose deux.
  one-sided-z:
    title: {en: One-sided z for a centred interval, fr: z unilatéral pour un intervalle centré}
    hint:
      en: A centred interval leaves out two tails, as the table does.
      fr: Un intervalle centré écarte deux queues, comme la table.
  bound-ignored:
    title: {en: Known bound on the error ignored, fr: Borne connue de l’erreur ignorée}
    hint:
      en: Take the worst $p(1 − p)$ that the statement allows.
      fr: Prenez le pire $p(1 − p)$ que l’énoncé autorise.
  deviations-added:
    title: {en: Standard deviations added, fr: Écarts-types additionnés}
    hint: {en: It is the variances that add up., fr: Ce sont les variances qui s’ajoutent.}
  complement:
    title: {en: The opposite event, fr: L’événement contraire}
    hint:
      en: Check which hypothesis has the larger error when d > 0.
      fr: Vérifiez quelle hypothèse a la plus grande erreur quand d > 0.
  chosen-on-training:
    title: {en: Chosen on the training error, fr: Choix fait sur l’erreur d’apprentissage}
    hint:
      en: The training error flatters large networks.
      fr: L’erreur d’apprentissage flatte les grands réseaux.
  loose-threshold:
    title: {en: Output 1 on a sum of zero, fr: Sortie 1 pour une somme nulle}
    hint:
      en: On this sheet a cell outputs 1 only when its sum is strictly positive.
      fr: Sur cette feuille, une cellule ne répond 1 que si sa somme est strictement positive.
  threshold-sign:
    title: {en: Threshold in place of w0, fr: Seuil au lieu de w0}
    hint:
      en: w0 is added to the sum, so it is the opposite of the threshold.
      fr: "w0 s’ajoute à la somme : c’est l’opposé du seuil."
  idle-rows:
    title: {en: Rows that are not corrections, fr: Lignes qui ne sont pas des corrections}
    hint:
      en: Leave out the starting weights, and the examples that change nothing.
      fr: N’écrivez ni les poids de départ, ni les exemples qui ne changent rien.
