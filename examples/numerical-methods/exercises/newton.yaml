title: {en: A root by Newton's method, fr: Une racine par la méthode de Newton}
statement:
  en: |
    Find the real root of `x**3 - 2*x - 5` by Newton's method, from a start of your choice. Print each iterate.
    Stop when two successive iterates, or the function's value and zero, differ by less than a threshold of your
    choice. Name and arrange things as you like.
  fr: |
    Trouvez la racine réelle de `x**3 - 2*x - 5` par la méthode de Newton, depuis un point de départ de votre choix.
    Affichez chaque itéré. Arrêtez-vous quand deux itérés successifs, ou la valeur de la fonction et zéro, diffèrent
    de moins qu’un seuil de votre choix. Les noms et l’organisation sont libres.
each:
  check: watch
  algorithm: {step: exercises.newton.step, starts: [3, 1.5]}
  script: reference.newton
criteria:
  update: {title: {en: Newton's step, fr: Le pas de Newton}, property: steps, points: 10, credit: {old-slope: 0.5}}
  shown: {title: {en: The iterates are printed, fr: Les itérés sont affichés}, property: prints, points: 4}
  stops: {title: {en: The loop ends, fr: La boucle s’arrête}, property: stops, points: 6}
mistakes:
  wrong-sign:
    title: {en: The correction is added, fr: La correction est ajoutée}
    hint: {en: "Where does the tangent cross the axis?", fr: "Où la tangente coupe-t-elle l’axe ?"}
    variant: exercises.newton.wrong_sign
  old-slope:
    edits: [misplaced]
    title: {en: The derivative is computed only once, fr: La dérivée n’est calculée qu’une fois}
    hint: {en: Each iterate has its own tangent., fr: Chaque itéré a sa propre tangente.}
    variant: exercises.newton.old_slope
  constant-lost:
    title: {en: The derivative lacks a term, fr: Il manque un terme à la dérivée}
    hint: {en: "What is the derivative of `-2*x`?", fr: "Quelle est la dérivée de `-2*x` ?"}
    variant: exercises.newton.constant_lost
  cap-only: {edits: [], title: {en: A fixed number of iterations, fr: Un nombre fixe d’itérations}}
  never-stops: {title: {en: The loop does not end, fr: La boucle ne s’arrête pas}}
  stops-early:
    edits: [sign, copy, extreme]
    title: {en: The loop ends too soon, fr: La boucle s’arrête trop tôt}
    hint:
      en: Print what your test compares. Is the old iterate still the old one, and is the difference positive?
      fr: Affichez ce que compare votre test. L’ancien itéré est-il bien l’ancien, et l’écart est-il positif ?
