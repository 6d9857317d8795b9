title: Ball
statement: See `steps.py`.
each: {check: watch, algorithm: {step: exercises.steps.ball, starts: [[0, 5, 8, 12]]}}
criteria:
  update: {title: Step, property: steps}
  shown: {title: Output, property: prints, quantity: exercises.steps.position}
  stops: {title: End, property: stops, until: exercises.steps.has_landed}
  figure: {title: Figure, property: draws, dots: exercises.steps.path}
