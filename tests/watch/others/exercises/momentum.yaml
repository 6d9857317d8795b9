title: Momentum
statement: See `steps.py`.
each: {check: watch, algorithm: {step: exercises.steps.momentum, starts: [[4, 1]], choices: {rate: 0.05, beta: 0.8}}}
criteria:
  update: {title: Step, property: steps}
  shown: {title: Output, property: prints, quantity: exercises.steps.first}
  stops: {title: End, property: stops}
