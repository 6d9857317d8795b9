title: {en: A line by gradient descent, fr: Une droite par descente de gradient}
statement:
  en: |
    Fit the line `y = a*x + b` to these points by gradient descent on the mean squared error.

        x = {{ x | string }}
        y = {{ y | string }}

    Each iteration uses all the points, and moves `a` and `b` together against the gradient. The start and the
    rate are yours to choose. Print the mean squared error at each iteration, and stop when it improves by less
    than a threshold of your choice. Draw the points and the final line. Name and arrange things as you like.
  fr: |
    Ajustez la droite `y = a*x + b` à ces points par descente de gradient sur l’erreur quadratique moyenne.

        x = {{ x | string }}
        y = {{ y | string }}

    Chaque itération utilise tous les points et déplace `a` et `b` ensemble, à l’opposé du gradient. Le point de
    départ et le pas sont à votre choix. Affichez l’erreur quadratique moyenne à chaque itération, et arrêtez-vous
    quand elle baisse de moins qu’un seuil de votre choix. Tracez les points et la droite finale. Les noms et
    l’organisation sont libres.
data:
  x: [0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 4.5, 5.0]
  y: [1.9, 3.2, 3.8, 5.1, 6.2, 6.8, 8.1, 9.2, 9.7, 11.1]
each:
  check: watch
  algorithm: {step: exercises.regression.step, starts: [[0.5, -1.5]], choices: {rate: 0.04}}
  script: reference.regression
criteria:
  update: {title: {en: The descent, fr: La descente}, property: steps, points: 8, credit: {one-then-other: 0.75}}
  shown:
    title: {en: The error is printed, fr: L’erreur est affichée}
    property: prints
    quantity: [exercises.regression.error, exercises.regression.half_error]
    mistakes: [sum-for-mean]
    points: 4
  stops: {title: {en: The loop ends, fr: La boucle s’arrête}, property: stops, points: 4}
  figure:
    title: Figure
    property: draws
    dots: exercises.regression.points
    curve: exercises.regression.line
    points: 4
mistakes:
  uphill:
    title: {en: The step follows the gradient, fr: Le pas suit le gradient}
    hint: {en: The gradient points to where the error rises., fr: Le gradient indique où l’erreur augmente.}
    variant: exercises.regression.uphill
  one-then-other:
    edits: []
    title: {en: b is moved with the new a, fr: b est déplacé avec le nouveau a}
    hint: {en: Compute both derivatives first., fr: Calculez d’abord les deux dérivées.}
    variant: exercises.regression.one_then_other
  point-by-point:
    edits: []
    title: {en: A step for each point, fr: Un pas à chaque point}
    hint: {en: "Add up over all the points, then move.", fr: "Sommez sur tous les points, puis avancez."}
    variant: exercises.regression.point_by_point
  sum-for-mean:
    title: {en: The error is not divided by n, fr: L’erreur n’est pas divisée par n}
    variant: exercises.regression.total_error
  cap-only: {edits: [], title: {en: A fixed number of iterations, fr: Un nombre fixe d’itérations}}
  stops-early: {edits: [sign, copy, extreme], title: {en: The loop ends too soon, fr: La boucle s’arrête trop tôt}}
