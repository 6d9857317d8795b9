title: {en: Programming backpropagation, fr: Programmer la rétropropagation}
statement:
  en: |
    Program backpropagation for a layered network of sigmoid cells, $σ(s) = 1/(1 + \exp(−s))$, with the error
    $E = \frac{1}{2} \sum (c − o)^2$, summed over the examples and the outputs.

    A network is a list of one or more layers. A layer is a list of cells, and a cell is the list of its
    weights `[w0, w1, ..., wn]`: it outputs $σ(w_0 + \sum w_i x_i)$, where the $x_i$ are the outputs of the
    layer before. A sample is a list of pairs `(x, c)` of lists. Any of these numbers may be an `int`. Comment
    and annotate your script as in the lab.
  fr: |
    Programmez la rétropropagation pour un réseau en couches de cellules sigmoïdes, $σ(s) = 1/(1 + \exp(−s))$,
    avec l’erreur $E = \frac{1}{2} \sum (c − o)^2$, sommée sur les exemples et les sorties.

    Un réseau est une liste d’une ou plusieurs couches. Une couche est une liste de cellules, et une cellule
    est la liste de ses poids `[w0, w1, ..., wn]` : elle calcule $σ(w_0 + \sum w_i x_i)$, où les $x_i$ sont
    les sorties de la couche précédente. Un échantillon est une liste de couples de listes `(x, c)`. Chacun de
    ces nombres peut être un `int`. Commentez et annotez votre script comme au TP.

functions:
  outputs:
    arguments: [network, x]
    doc:
      en: returns the list of the last layer's outputs.
      fr: renvoie la liste des sorties de la dernière couche.
    reference: reference.programs.backpropagation.outputs
    steps: 50000
  gradient:
    arguments: [network, sample]
    doc:
      en: returns $∂E/∂w$ for every weight, laid out as the network is.
      fr: renvoie $∂E/∂w$ pour chaque poids, disposé comme le réseau.
    reference: reference.programs.backpropagation.gradient
    steps: 50000
  backpropagate:
    arguments: [network, sample, rate, passes]
    doc:
      en: >-
        returns the trained network. Each pass goes through the sample in order, and after each example takes
        from the weights `rate` times the gradient on that example alone.
      fr: >-
        renvoie le réseau entraîné. Chaque passe parcourt l’échantillon dans l’ordre et, après chaque exemple,
        retire aux poids `rate` fois le gradient sur ce seul exemple.
    reference: reference.programs.backpropagation.backpropagate
    steps: 3000000

each: {inputs: exercises.programs.inputs.networks.small, examples: 30, points: 0.5}
criteria:
  header: {check: header, points: 0.25, title: {en: Opening comment, fr: Commentaire d’en-tête}}
  comments: {check: comments, points: 0.5, title: {en: Comments on functions, fr: Commentaires des fonctions}}
  types: {check: types, points: 0.25, title: {en: Type annotations, fr: Annotations de type}}
  outputs:
    title: {en: The outputs are right, fr: Les sorties sont justes}
    function: outputs
  gradient:
    title: {en: The gradient matches finite differences, fr: Le gradient s’accorde aux différences finies}
    property: exercises.programs.properties.networks.differences
    cases: [{network: [[[0, 1], [1, -1]], [[0, 1, 2]]], sample: [[[1], [0]]], gamma: 0.1}]
    points: 1
    credit: {opposite-gradient: 0.5}
  descent:
    title: {en: A small batch step lowers the error, fr: Un petit pas sur tout l’échantillon fait baisser l’erreur}
    property: exercises.programs.properties.networks.descends
  updates:
    title: {en: The updates are exact, fr: Les mises à jour sont exactes}
    function: backpropagate
    cases: [{network: [[[0, 1], [1, -1]], [[0, 1, 2]]], sample: [[[1], [0]]], rate: 0.5, passes: 1}]
    steps: 100000
    credit: {updated-too-early: 0.5}
  xor:
    title: {en: It learns XOR, fr: Il apprend le OU exclusif}
    property: exercises.programs.properties.networks.learns
    inputs: exercises.programs.inputs.networks.xor
    examples: 2

mistakes:
  no-derivative:
    title: {en: The derivative of σ is left out, fr: La dérivée de σ est oubliée}
    hint: {en: Each cell's $δ$ has a factor $o(1 − o)$., fr: Le $δ$ de chaque cellule a un facteur $o(1 − o)$.}
    variant: exercises.programs.mistakes.networks.no_derivative
  sigmoid-twice:
    title: {en: σ is applied twice in its derivative, fr: σ est appliquée deux fois dans sa dérivée}
    hint:
      en: $σ'$ takes the sum $s$. The output $o$ is already $σ(s)$.
      fr: $σ'$ s’applique à la somme $s$. La sortie $o$ vaut déjà $σ(s)$.
    variant: exercises.programs.mistakes.networks.sigmoid_twice
  opposite-gradient:
    title: {en: The gradient has the wrong sign, fr: Le gradient a le mauvais signe}
    hint:
      en: $∂E/∂w$ points towards a larger error. The correction is its opposite.
      fr: $∂E/∂w$ va dans le sens où l’erreur augmente. La correction est son opposé.
    variant: exercises.programs.mistakes.networks.opposite_gradient
  updated-too-early:
    title: {en: Weights change before the error has gone back, fr: Les poids changent avant le retour de l’erreur}
    hint:
      en: Compute every $δ$ first, with the old weights, and only then correct them.
      fr: Calculez d’abord tous les $δ$ avec les anciens poids, et ne les corrigez qu’ensuite.
    variant: exercises.programs.mistakes.networks.updated_too_early
  batch-updates:
    title: {en: One update for a whole pass, fr: Une seule mise à jour par passe}
    hint: {en: Here the weights change after each example., fr: "Ici, les poids changent après chaque exemple."}
    variant: exercises.programs.mistakes.networks.batch_updates
  bias-offset:
    title: {en: "The error goes back through the wrong weights", fr: "L’erreur revient par les mauvais poids"}
    hint:
      en: 'A cell''s list starts with $w_0$, so the weight of its first input comes second.'
      fr: 'La liste d’une cellule commence par $w_0$ : le poids de sa première entrée vient en second.'
    variant: exercises.programs.mistakes.networks.bias_offset
  last-example-only:
    title: {en: "Only the last example counts", fr: "Seul le dernier exemple compte"}
    hint:
      en: "Add each example's gradient to the total."
      fr: "Ajoutez au total le gradient de chaque exemple."
    variant: exercises.programs.mistakes.networks.last_example_only
