# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Programming Widrow-Hoff, fr: Programmer Widrow-Hoff}
statement:
  en: |
    A linear cell with two inputs outputs $o = w_0 + w_1 x_1 + w_2 x_2$. After each example, the Widrow-Hoff
    rule adds $ε(c − o)x$ to the weights, with $x_0 = 1$. The weights are a list `[w0, w1, w2]`, an input is
    `[x1, x2]`, and a sample is a list of pairs `(x, c)`. The error on a sample is
    $E = \frac{1}{2} \sum (c − o)^2$. Any of these numbers may be an `int`, as in `[0, 0, 0]`.

    A pass goes through the sample in order. Training stops after the first pass at whose end no weight
    differs by more than `threshold` from its value at the start of that pass, or after `max_passes` passes.
    With a small rate, it should end within 0.05 of the weights that minimise $E$.

    Program it, with comments and annotations as in the lab, and run it on this sample. How does the number of
    passes depend on $ε$?
    {{ table | table }}
  fr: |
    Une cellule linéaire à deux entrées calcule $o = w_0 + w_1 x_1 + w_2 x_2$. Après chaque exemple, la règle
    de Widrow-Hoff ajoute $ε(c − o)x$ aux poids, avec $x_0 = 1$. Les poids sont une liste `[w0, w1, w2]`, une
    entrée est `[x1, x2]`, et un échantillon est une liste de couples `(x, c)`. L’erreur sur un échantillon
    est $E = \frac{1}{2} \sum (c − o)^2$. Chacun de ces nombres peut être un `int`, comme dans `[0, 0, 0]`.

    Une passe parcourt l’échantillon dans l’ordre. L’apprentissage s’arrête après la première passe à la fin
    de laquelle aucun poids ne diffère de plus de `threshold` de sa valeur au début de cette passe, ou après
    `max_passes` passes. Avec un petit pas, il doit finir à moins de 0,05 des poids qui minimisent $E$.

    Programmez-le, avec commentaires et annotations comme au TP, et lancez-le sur cet échantillon. Comment le
    nombre de passes dépend-il de $ε$ ?
    {{ table | table }}

borrows: [ex29]

functions:
  widrow_hoff_step:
    arguments: [weights, x, c, rate]
    doc:
      en: returns the weights after one example. The rate is ε.
      fr: renvoie les poids après un exemple. `rate` est le pas ε.
    reference: reference.programs.widrow_hoff.widrow_hoff_step
    inputs: exercises.programs.inputs.linear.one_step
    steps: 10000
  widrow_hoff:
    arguments: [sample, weights, rate, threshold, max_passes]
    doc:
      en: "trains from `weights`, and returns a pair: the last weights, and the list of E at the end of each pass."
      fr: "part de `weights`, et renvoie un couple : les derniers poids, et la liste des E à la fin de chaque passe."
    reference: reference.programs.widrow_hoff.widrow_hoff
    inputs: exercises.programs.inputs.linear.few_passes
    steps: 300000

criteria:
  header: {check: header, points: 0.25, title: {en: Opening comment, fr: Commentaire d’en-tête}}
  comments: {check: comments, points: 0.5, title: {en: Comments on functions, fr: Commentaires des fonctions}}
  types: {check: types, points: 0.25, title: {en: Type annotations, fr: Annotations de type}}
  step:
    title: {en: One step is exact, fr: Un pas est exact}
    function: widrow_hoff_step
    cases: [{weights: [1, 0, 1], x: [2, 1], c: 4, rate: 0.1}]
    credit: {output-recomputed: 0.5, bias-not-updated: 0.5, integer-weights: 0.5}
  passes:
    title: {en: Weights and errors over a few passes, fr: Poids et erreurs sur quelques passes}
    function: widrow_hoff
    examples: 40
    cases: [{sample: [[[1, 2], 1], [[2, 0], -1]], weights: [0, 0, 0], rate: 0.1, threshold: 0.001, max_passes: 2}]
    credit: {integer-weights: 0.5}
    points: 0.5
  least_squares:
    title: {en: It nears the least-squares solution, fr: Il approche la solution des moindres carrés}
    property: exercises.programs.properties.linear.widrow_hoff_nears
    inputs: exercises.programs.inputs.linear.converging
    examples: 6
    points: 0.5
  stopping:
    title: {en: It follows the stopping rule, fr: Il suit la règle d’arrêt}
    property: exercises.programs.properties.linear.widrow_hoff_stops
    inputs: exercises.programs.inputs.linear.settling
    examples: 16
    cases: [{sample: [[[1.0, 0.0], 1.0]], weights: [0.0, 0.0, 0.0], rate: 0.25, threshold: 0.125, max_passes: 9}]
    credit: {strict-threshold: 0.5}
    points: 0.5
  study:
    check: study
    title: {en: The effect of ε, fr: L’effet de ε}
    curves: exercises.programs.properties.curves.widrow_hoff
    points: 0.5
    rubric:
      en: >-
        Half for fewer passes as $ε$ grows; half for an extreme: too small, it stops early, and too large, it
        ends on a higher error or diverges.
      fr: >-
        Moitié pour la baisse du nombre de passes quand $ε$ croît ; moitié pour un extrême : trop petit, il
        arrête trop tôt ; trop grand, il finit sur une erreur plus haute ou diverge.

mistakes:
  flipped-sign:
    title: {en: Corrections go the wrong way, fr: Corrections dans le mauvais sens}
    hint:
      en: When the output is too low, $w_0$ must go up.
      fr: Quand la sortie est trop petite, $w_0$ doit monter.
    variant: exercises.programs.mistakes.linear.flipped_sign
  bias-not-updated:
    title: {en: $w_0$ never changes, fr: $w_0$ ne change jamais}
    hint: {en: $w_0$ is the weight of an input that is always 1., fr: $w_0$ est le poids d’une entrée qui vaut toujours 1.}
    variant: exercises.programs.mistakes.linear.bias_not_updated
  output-recomputed:
    title: {en: The output is computed again for each weight, fr: La sortie est recalculée pour chaque poids}
    hint:
      en: All the weights are corrected with the same $o$, computed before any of them changes.
      fr: Tous les poids sont corrigés avec le même $o$, calculé avant qu’aucun ne change.
    variant: exercises.programs.mistakes.linear.output_recomputed
  thresholded-output:
    title: {en: The output is 0 or 1, fr: La sortie vaut 0 ou 1}
    hint:
      en: 'Unlike a perceptron, this cell has no threshold: $o$ is the sum itself.'
      fr: 'À la différence du perceptron, cette cellule n’a pas de seuil : $o$ est la somme elle-même.'
    variant: exercises.programs.mistakes.linear.thresholded_output
  threshold-ignored:
    title: {en: Training always runs to the limit, fr: L’apprentissage va toujours jusqu’à la limite}
    hint:
      en: Keep a copy of the weights at the start of each pass, and compare with it at the end.
      fr: Gardez une copie des poids au début de chaque passe, et comparez-les à la fin.
    variant: exercises.programs.mistakes.linear.threshold_ignored
  integer-weights:
    title: {en: "The weights stay whole numbers", fr: "Les poids restent entiers"}
    hint:
      en: "An array made from integers holds only integers. Ask for floats when you make it."
      fr: "Un tableau créé avec des entiers ne contient que des entiers. Demandez des flottants en le créant."
    variant: exercises.programs.mistakes.linear.integer_weights
  strict-threshold:
    title: {en: "A move equal to the threshold does not stop it", fr: "Un déplacement égal au seuil ne l’arrête pas"}
    hint:
      en: "Training stops when no weight moves by more than the threshold."
      fr: "On s’arrête quand aucun poids ne bouge de plus que le seuil."
    variant: exercises.programs.mistakes.linear.strict
  wrong-move:
    title: {en: "The move of a pass is measured another way", fr: "Le déplacement d’une passe est mal mesuré"}
    hint:
      en: 'Compare the absolute change of each weight, $w_0$ included, with the threshold.'
      fr: 'Comparez au seuil la valeur absolue du déplacement de chaque poids, $w_0$ compris.'
    variant: exercises.programs.mistakes.linear.wrong_move
  error-too-early:
    title: {en: "E is measured before the pass", fr: "E est mesurée avant la passe"}
    hint:
      en: "Each error belongs to the weights at the end of its pass."
      fr: "Chaque erreur porte sur les poids à la fin de sa passe."
    variant: exercises.programs.mistakes.linear.error_too_early
  weights-not-copied:
    title: {en: "It always stops after one pass", fr: "L’apprentissage s’arrête toujours après une passe"}
    hint:
      en: "`before = weights` is no copy: both names then change together."
      fr: "`avant = poids` ne fait pas de copie : les deux noms changent ensemble."
    variant: exercises.programs.mistakes.linear.not_copied
