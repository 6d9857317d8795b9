# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Weight decay, fr: Pénaliser les grands poids}
statement:
  en: |
    Adapt the program of ex41, with sigmoid cells, to the error $E = \frac{1}{2} \sum (c − o)^2 + γ \sum w^2$,
    which discourages large weights. The last sum is over every weight but the $w_0$: biases do not decay. It
    appears once in $E$, whatever the size of the sample.

    You may import your `ex41.py`. Comment and annotate your script as in the lab.
  fr: |
    Adaptez le programme de ex41, à cellules sigmoïdes, à l’erreur
    $E = \frac{1}{2} \sum (c − o)^2 + γ \sum w^2$, qui décourage les grands poids. La dernière somme porte sur
    tous les poids sauf les $w_0$ : les biais ne sont pas pénalisés. Elle figure une fois dans $E$, quelle que
    soit la taille de l’échantillon.

    Vous pouvez importer votre `ex41.py`. Commentez et annotez votre script comme au TP.

functions:
  gradient_decay:
    arguments: [network, sample, gamma]
    doc: {en: "works as `gradient` in ex41, for this E.", fr: "agit comme `gradient` dans ex41, pour cette erreur E."}
    reference: reference.programs.decay.gradient_decay
    steps: 50000
  backpropagate_decay:
    arguments: [network, sample, rate, passes, gamma]
    doc:
      en: works as `backpropagate` in ex41. Each update uses the gradient of this E on one example, with the whole penalty.
      fr: >-
        agit comme `backpropagate` dans ex41. Chaque mise à jour utilise le gradient de cette erreur E sur un seul
        exemple, avec toute la pénalité.
    reference: reference.programs.decay.backpropagate_decay
    steps: 3000000

each: {inputs: exercises.programs.inputs.networks.small, examples: 30, points: 0.5}
criteria:
  header: {check: header, points: 0.25, title: {en: Opening comment, fr: Commentaire d’en-tête}}
  comments: {check: comments, points: 0.5, title: {en: Comments on functions, fr: Commentaires des fonctions}}
  types: {check: types, points: 0.25, title: {en: Type annotations, fr: Annotations de type}}
  decay:
    title: {en: Decay adds $2γw$ to the gradient, fr: La pénalité ajoute $2γw$ au gradient}
    property: exercises.programs.properties.networks.adds_decay
    points: 1
    credit: {half-decay: 0.5, biases-decay: 0.5}
  gradient:
    title: {en: The gradient matches finite differences, fr: Le gradient s’accorde aux différences finies}
    property: exercises.programs.properties.networks.differences_decay
    cases: [{network: [[[0, 1], [1, -1]], [[0, 1, 2]]], sample: [[[1], [0]]], gamma: 0.1}]
  descent:
    title:
      en: A small batch step lowers the error, penalty included
      fr: Un petit pas sur tout l’échantillon fait baisser l’erreur, pénalité comprise
    property: exercises.programs.properties.networks.descends_decay
  updates:
    title: {en: The updates are exact, fr: Les mises à jour sont exactes}
    function: backpropagate_decay
    cases: [{network: [[[0, 1], [1, -1]], [[0, 1, 2]]], sample: [[[1], [0]]], rate: 0.5, passes: 1, gamma: 0.1}]
    steps: 100000
  xor:
    title: {en: Without decay it learns XOR, fr: "Sans pénalité, il apprend le OU exclusif"}
    property: exercises.programs.properties.networks.learns_decay
    inputs: exercises.programs.inputs.networks.xor
    examples: 2

mistakes:
  half-decay:
    title: {en: A factor 2 is missing, fr: Il manque un facteur 2}
    hint: {en: Differentiate $γw^2$ again., fr: Dérivez de nouveau $γw^2$.}
    variant: exercises.programs.mistakes.networks.half_decay
  weights-grow:
    title: {en: The penalty makes the weights grow, fr: La pénalité fait grandir les poids}
    hint:
      en: The penalty is added to $E$, so its derivative is added to the gradient.
      fr: La pénalité s’ajoute à $E$, donc sa dérivée s’ajoute au gradient.
    variant: exercises.programs.mistakes.networks.growth
  biases-decay:
    title: {en: The biases decay too, fr: Les biais sont pénalisés aussi}
    hint: {en: The penalty leaves out each $w_0$., fr: La pénalité laisse de côté chaque $w_0$.}
    variant: exercises.programs.mistakes.networks.biases_decay
  decay-per-example:
    title: {en: The penalty counts once for each example, fr: La pénalité compte une fois par exemple}
    hint:
      en: Add it after the loop over the examples.
      fr: Ajoutez-la après la boucle sur les exemples.
    variant: exercises.programs.mistakes.networks.decay_per_example
  shared-penalty:
    title: {en: "The penalty is shared among the examples", fr: "La pénalité est répartie entre les exemples"}
    hint:
      en: "Each update has the whole penalty."
      fr: "Chaque mise à jour porte toute la pénalité."
    variant: exercises.programs.mistakes.networks.shared_penalty
