title: Secant
statement: See `steps.py`.
each: {check: watch, algorithm: {step: exercises.steps.secant, starts: [[0, 3], [0.5, 2]]}}
criteria:
  update: {title: Step, property: steps}
  shown: {title: Output, property: prints, quantity: exercises.steps.second}
  stops: {title: End, property: stops}
