title: {en: Programming gradient descent, fr: Programmer la descente de gradient}
statement:
  en: |
    For the cell of ex30, minimise $E = \frac{1}{2} \sum (c − o)^2$ by batch gradient descent: add up the
    corrections $ε(c − o)x$ of a whole pass, then apply their sum. The data and the stopping rule are those of
    ex30, so the weights may be given as `int`. With a small rate, $E$ never rises, and the weights end within
    0.001 of those that minimise it.

    Comment and annotate your script as in the lab. Then make a sample from a linear function of your choice,
    and compare how fast this method and Widrow-Hoff converge.
  fr: |
    Pour la cellule de ex30, minimisez $E = \frac{1}{2} \sum (c − o)^2$ par descente de gradient : cumulez les
    corrections $ε(c − o)x$ de toute une passe, puis appliquez leur somme. Les données et la règle d’arrêt
    sont celles de ex30 : les poids peuvent donc être des `int`. Avec un petit pas, $E$ ne monte jamais, et
    les poids finissent à moins de 0,001 de ceux qui la minimisent.

    Commentez et annotez votre script comme au TP. Tirez ensuite un échantillon d’une fonction linéaire de
    votre choix, et comparez la rapidité de cette méthode à celle de Widrow-Hoff.

borrows: [ex29]

functions:
  gradient_descent:
    arguments: [sample, weights, rate, threshold, max_passes]
    doc:
      en: "trains from `weights`, and returns a pair: the last weights, and the list of E after each update."
      fr: "part de `weights`, et renvoie un couple : les derniers poids, et la liste des E après chaque mise à jour."
    reference: reference.programs.descent.gradient_descent
    inputs: exercises.programs.inputs.linear.few_passes
    steps: 300000

criteria:
  header: {check: header, points: 0.25, title: {en: Opening comment, fr: Commentaire d’en-tête}}
  comments: {check: comments, points: 0.5, title: {en: Comments on functions, fr: Commentaires des fonctions}}
  types: {check: types, points: 0.25, title: {en: Type annotations, fr: Annotations de type}}
  passes:
    title: {en: Weights and errors over a few passes, fr: Poids et erreurs sur quelques passes}
    examples: 40
    cases: [{sample: [[[1, 2], 1], [[2, 0], -1]], weights: [0, 0, 0], rate: 0.1, threshold: 0.001, max_passes: 2}]
    credit: {mean-gradient: 0.5, integer-weights: 0.5}
  never_rises:
    title: {en: The error never rises, fr: L’erreur ne monte jamais}
    property: exercises.programs.properties.linear.never_rises
    inputs: exercises.programs.inputs.linear.stable
    examples: 30
    points: 0.5
  stopping:
    title: {en: It follows the stopping rule, fr: Elle suit la règle d’arrêt}
    property: exercises.programs.properties.linear.descent_stops
    inputs: exercises.programs.inputs.linear.settling
    examples: 16
    cases: [{sample: [[[1.0, 0.0], 1.0]], weights: [0.0, 0.0, 0.0], rate: 0.25, threshold: 0.125, max_passes: 9}]
    credit: {strict-threshold: 0.5}
    points: 0.5
  least_squares:
    title: {en: It nears the least-squares solution, fr: Elle approche la solution des moindres carrés}
    property: exercises.programs.properties.linear.descent_nears
    inputs: exercises.programs.inputs.linear.converging
    examples: 6
    points: 0.5
  study:
    check: study
    title: {en: Comparison with Widrow-Hoff, fr: Comparaison avec Widrow-Hoff}
    curves: exercises.programs.properties.curves.descent
    points: 0.5
    rubric:
      en: Half for running both methods on one sample; half for a conclusion that the figures support.
      fr: Moitié pour l’essai des deux méthodes sur un même échantillon ; moitié pour une conclusion étayée.

mistakes:
  updated-each-example:
    title: {en: The weights change after each example, fr: Les poids changent après chaque exemple}
    hint:
      en: That is Widrow-Hoff. Here the whole pass uses the same weights.
      fr: C’est Widrow-Hoff. Ici, toute la passe utilise les mêmes poids.
    variant: exercises.programs.mistakes.linear.updated_each_example
  mean-gradient:
    title: {en: The corrections are averaged, fr: Les corrections sont moyennées}
    hint: {en: $E$ is a sum over the examples., fr: $E$ est une somme sur les exemples.}
    variant: exercises.programs.mistakes.linear.mean_gradient
  flipped-sign:
    title: {en: It climbs the gradient, fr: Le gradient est remonté}
    hint:
      en: The corrections $ε(c − o)x$ already point downhill.
      fr: Les corrections $ε(c − o)x$ vont déjà dans le sens de la descente.
    variant: exercises.programs.mistakes.linear.uphill
  sum-not-reset:
    title: {en: Corrections pile up from pass to pass, fr: Les corrections s’accumulent de passe en passe}
    hint: {en: Each pass starts its sum from zero., fr: Chaque passe repart d’une somme nulle.}
    variant: exercises.programs.mistakes.linear.sum_not_reset
  threshold-ignored:
    title: {en: Training always runs to the limit, fr: L’apprentissage va toujours jusqu’à la limite}
    hint:
      en: Compare the largest change of a weight with the threshold.
      fr: Comparez au seuil le plus grand déplacement d’un poids.
    variant: exercises.programs.mistakes.linear.descent_unstopped
  integer-weights:
    title: {en: "The weights stay whole numbers", fr: "Les poids restent entiers"}
    hint:
      en: "An array made from integers holds only integers. Ask for floats when you make it."
      fr: "Un tableau créé avec des entiers ne contient que des entiers. Demandez des flottants en le créant."
    variant: exercises.programs.mistakes.linear.integer_descent
  strict-threshold:
    title: {en: "A move equal to the threshold does not stop it", fr: "Un déplacement égal au seuil ne l’arrête pas"}
    hint:
      en: "Training stops when no weight moves by more than the threshold."
      fr: "On s’arrête quand aucun poids ne bouge de plus que le seuil."
    variant: exercises.programs.mistakes.linear.strict_descent
  wrong-move:
    title: {en: "The move of a pass is measured another way", fr: "Le déplacement d’une passe est mal mesuré"}
    hint:
      en: 'Compare the absolute change of each weight, $w_0$ included, with the threshold.'
      fr: 'Comparez au seuil la valeur absolue du déplacement de chaque poids, $w_0$ compris.'
    variant: exercises.programs.mistakes.linear.wrong_move_descent
  error-too-early:
    title: {en: "E is measured before the pass", fr: "E est mesurée avant la passe"}
    hint:
      en: "Each error belongs to the weights at the end of its pass."
      fr: "Chaque erreur porte sur les poids à la fin de sa passe."
    variant: exercises.programs.mistakes.linear.error_too_early_descent
  weights-not-copied:
    title: {en: "It always stops after one pass", fr: "L’apprentissage s’arrête toujours après une passe"}
    hint:
      en: "`before = weights` is no copy: both names then change together."
      fr: "`avant = poids` ne fait pas de copie : les deux noms changent ensemble."
    variant: exercises.programs.mistakes.linear.not_copied_descent
