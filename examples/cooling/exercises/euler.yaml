title: {en: A cup of tea by Euler's method, fr: Une tasse de thé par la méthode d’Euler}
statement:
  en: |
    Tea at 90 °C cools in a room that warms up: after `t` minutes, its temperature `T` follows
    `dT/dt = -0.1 * (T - (18 + 0.2*t))`. Follow it from `t = 0` to `t = {{ end }}` by Euler's explicit method, in steps
    of {{ h }} minute. Print the temperature at each step, and draw it against time. Name and arrange things as you like.
  fr: |
    Un thé à 90 °C refroidit dans une pièce qui se réchauffe : au bout de `t` minutes, sa température `T` vérifie
    `dT/dt = -0.1 * (T - (18 + 0.2*t))`. Suivez-la de `t = 0` à `t = {{ end }}` par la méthode d’Euler explicite, par pas
    de {{ h }} minute. Affichez la température à chaque pas, et tracez-la en fonction du temps. Les noms et l’organisation
    sont libres.
data: {h: 0.25, end: 20}
each:
  check: watch
  algorithm: {step: exercises.euler.step, starts: [70]}
  script: reference.euler
criteria:
  update: {title: {en: Euler's step, fr: Le pas d’Euler}, property: steps, points: 8, credit: {time-ahead: 0.75}}
  shown: {title: {en: Temperatures are printed, fr: Les températures sont affichées}, property: prints, points: 4}
  stops: {title: {en: The last step, fr: Le dernier pas}, property: stops, until: exercises.euler.is_over, points: 4}
  figure: {title: Figure, property: draws, dots: exercises.euler.temperatures, points: 4}
mistakes:
  no-step-size:
    title: {en: The slope is not multiplied by the step, fr: La pente n’est pas multipliée par le pas}
    variant: exercises.euler.no_step_size
  time-ahead:
    title: {en: Time moves before the slope is taken, fr: Le temps avance avant le calcul de la pente}
    hint: {en: The slope is that at the start of the step., fr: La pente est celle du début du pas.}
    variant: exercises.euler.time_ahead
  never-stops: {title: {en: The loop does not end, fr: La boucle ne s’arrête pas}}
  stops-early: {title: {en: The loop ends too soon, fr: La boucle s’arrête trop tôt}}
