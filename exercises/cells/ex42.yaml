title: {en: Backpropagation with tanh, fr: Rétropropagation avec tanh}
statement:
  en: |
    Adapt the program of ex41 to cells that all apply the hyperbolic tangent. You may import your `ex41.py`.
    Comment and annotate your script as in the lab.
  fr: |
    Adaptez le programme de ex41 à des cellules qui appliquent toutes la tangente hyperbolique. Vous pouvez
    importer votre `ex41.py`. Commentez et annotez votre script comme au TP.

functions:
  outputs_tanh:
    arguments: [network, x]
    doc: {en: works as `outputs` in ex41., fr: agit comme `outputs` dans ex41.}
    reference: reference.programs.tanh.outputs_tanh
    steps: 50000
  gradient_tanh:
    arguments: [network, sample]
    doc: {en: works as `gradient` in ex41., fr: agit comme `gradient` dans ex41.}
    reference: reference.programs.tanh.gradient_tanh
    steps: 50000
  backpropagate_tanh:
    arguments: [network, sample, rate, passes]
    doc: {en: works as `backpropagate` in ex41., fr: agit comme `backpropagate` dans ex41.}
    reference: reference.programs.tanh.backpropagate_tanh
    steps: 3000000

each: {inputs: exercises.programs.inputs.networks.small, examples: 30, points: 0.5}
criteria:
  header: {check: header, points: 0.25, title: {en: Opening comment, fr: Commentaire d’en-tête}}
  comments: {check: comments, points: 0.5, title: {en: Comments on functions, fr: Commentaires des fonctions}}
  types: {check: types, points: 0.25, title: {en: Type annotations, fr: Annotations de type}}
  outputs:
    title: {en: The outputs are right, fr: Les sorties sont justes}
    function: outputs_tanh
  gradient:
    title: {en: The gradient matches finite differences, fr: Le gradient s’accorde aux différences finies}
    property: exercises.programs.properties.networks.differences_tanh
    cases: [{network: [[[0, 1], [1, -1]], [[0, 1, 2]]], sample: [[[1], [0]]], gamma: 0.1}]
    points: 1
  descent:
    title: {en: A small batch step lowers the error, fr: Un petit pas sur tout l’échantillon fait baisser l’erreur}
    property: exercises.programs.properties.networks.descends_tanh
  updates:
    title: {en: The updates are exact, fr: Les mises à jour sont exactes}
    function: backpropagate_tanh
    cases: [{network: [[[0, 1], [1, -1]], [[0, 1, 2]]], sample: [[[1], [0]]], rate: 0.5, passes: 1}]
    steps: 100000
  xor:
    title: {en: It learns XOR, fr: Il apprend le OU exclusif}
    property: exercises.programs.properties.networks.learns_tanh
    inputs: exercises.programs.inputs.networks.xor_tanh
    examples: 2

mistakes:
  sigmoid-derivative:
    title: {en: The derivative is still the sigmoid's, fr: La dérivée est restée celle de la sigmoïde}
    hint: {en: $o(1 − o)$ holds only for $σ$., fr: $o(1 − o)$ ne vaut que pour $σ$.}
    variant: exercises.programs.mistakes.networks.sigmoid_derivative
  tanh-twice:
    title: {en: tanh is applied twice in its derivative, fr: tanh est appliquée deux fois dans sa dérivée}
    hint:
      en: $\tanh'$ takes the sum $s$. The output $o$ is already $\tanh(s)$.
      fr: $\tanh'$ s’applique à la somme $s$. La sortie $o$ vaut déjà $\tanh(s)$.
    variant: exercises.programs.mistakes.networks.tanh_twice
  square-forgotten:
    title: {en: A square is missing in the derivative, fr: Il manque un carré dans la dérivée}
    hint:
      en: The slope of tanh is the same at $s$ and at $−s$.
      fr: La pente de tanh est la même en $s$ et en $−s$.
    variant: exercises.programs.mistakes.networks.square_forgotten
  batch-updates:
    title: {en: "One update for a whole pass", fr: "Une seule mise à jour par passe"}
    hint:
      en: "Here the weights change after each example."
      fr: "Ici, les poids changent après chaque exemple."
    variant: exercises.programs.mistakes.networks.batch_updates_tanh
