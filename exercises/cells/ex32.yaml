title: {en: Widrow-Hoff with noisy labels, fr: Widrow-Hoff avec des classes bruitées}
statement:
  en: |
    Label {{ size }} points of the plane by the side of a line on which they fall, then flip the class of
    exactly {{ flipped }} of them. Run the algorithm of ex30 with and without this noise, and report what
    changes. Samples are written as in ex30, and the classes are 1 and −1. You may import your `ex30.py`.
    Comment and annotate your script as in the lab.
  fr: |
    Étiquetez {{ size }} points du plan selon leur côté par rapport à une droite, puis inversez la classe
    d’exactement {{ flipped }} d’entre eux. Lancez l’algorithme de ex30 avec et sans ce bruit, et décrivez ce
    qui change. Les échantillons s’écrivent comme dans ex30, et les classes sont 1 et −1. Vous pouvez importer
    votre `ex30.py`. Commentez et annotez votre script comme au TP.

data:
  size: 100
  flipped: 10

functions:
  label_points:
    arguments: [points, line]
    doc:
      en: returns the sample in which c is 1 where $w_0 + w_1 x_1 + w_2 x_2 > 0$ for the line `[w0, w1, w2]`, and −1 elsewhere.
      fr: renvoie l’échantillon où c vaut 1 si $w_0 + w_1 x_1 + w_2 x_2 > 0$ pour la droite `[w0, w1, w2]`, et −1 sinon.
    reference: reference.programs.noise.label_points
    inputs: exercises.programs.inputs.linear.points_and_line
    steps: 100000
  flip_labels:
    arguments: [sample, count]
    doc:
      en: returns a new sample, in the same order, in which `count` examples drawn at random have the other class.
      fr: renvoie un nouvel échantillon, dans le même ordre, où `count` exemples tirés au hasard ont changé de classe.
    reference: reference.programs.noise.flip_labels
    inputs: exercises.programs.inputs.linear.flips
    steps: 100000
  fit_line:
    arguments: [sample, rate, passes]
    doc:
      en: returns the weights after exactly that many passes of Widrow-Hoff, from zero weights.
      fr: renvoie les poids après exactement ce nombre de passes de Widrow-Hoff, à partir de poids nuls.
    reference: reference.programs.noise.fit_line
    inputs: exercises.programs.inputs.linear.noisy
    steps: 300000

each: {examples: 50, points: 0.5}
criteria:
  header: {check: header, points: 0.25, title: {en: Opening comment, fr: Commentaire d’en-tête}}
  comments: {check: comments, points: 0.5, title: {en: Comments on functions, fr: Commentaires des fonctions}}
  types: {check: types, points: 0.25, title: {en: Type annotations, fr: Annotations de type}}
  labels:
    title: {en: Points are labelled by their side, fr: Les points sont étiquetés selon leur côté}
    function: label_points
    credit: {loose-side: 0.5}
  flips:
    title: {en: Exactly the asked number of classes change, fr: Le nombre exact de classes change}
    function: flip_labels
    property: exercises.programs.properties.noise.exact_count
    points: 0.75
  original_kept:
    title: {en: The sample without noise is kept, fr: L’échantillon sans bruit est conservé}
    function: flip_labels
    property: leaves-arguments
    needs: [flips]
    points: 0.25
  weights:
    title: {en: The weights are right, fr: Les poids sont justes}
    function: fit_line
    cases: [{sample: [[[1, 2], 1], [[2, 0], -1]], rate: 0.1, passes: 2}]
    points: 1
  study:
    check: study
    title: {en: The effect of noise, fr: L’effet du bruit}
    curves: exercises.programs.properties.curves.noise
    points: 0.5
    rubric:
      en: Half for the error that stays higher; half for the line that moves little, and need not be the true one.
      fr: Moitié pour l’erreur qui reste plus haute ; moitié pour la droite qui bouge peu, sans être forcément la vraie.

mistakes:
  drawn-twice:
    title: {en: An example can be drawn twice, fr: Un exemple peut être tiré deux fois}
    hint: {en: Draw without replacement., fr: Tirez sans remise.}
    variant: exercises.programs.mistakes.linear.drawn_twice
  flipped-by-chance:
    title: {en: The number of flips is right only on average, fr: Le nombre d’inversions n’est juste qu’en moyenne}
    hint:
      en: Choose the examples first, instead of tossing a coin for each.
      fr: Choisissez d’abord les exemples, au lieu de tirer à pile ou face pour chacun.
    variant: exercises.programs.mistakes.linear.flipped_by_chance
  zero-one:
    title: {en: Classes flipped as if they were 0 and 1, fr: Classes inversées comme si elles valaient 0 et 1}
    hint: {en: The other class of 1 is −1., fr: L’autre classe de 1 est −1.}
    variant: exercises.programs.mistakes.linear.zero_one
  loose-side:
    title: {en: Class 1 on the line itself, fr: Classe 1 sur la droite elle-même}
    hint: {en: The inequality is strict., fr: L’inégalité est stricte.}
    variant: exercises.programs.mistakes.linear.loose_side
  thresholded-output:
    title: {en: Training uses the class in place of the sum, fr: L’apprentissage utilise la classe au lieu de la somme}
    hint:
      en: In Widrow-Hoff, $o$ is the sum itself, not its sign.
      fr: Dans Widrow-Hoff, $o$ est la somme elle-même, et non son signe.
    variant: exercises.programs.mistakes.linear.perceptron_rule
