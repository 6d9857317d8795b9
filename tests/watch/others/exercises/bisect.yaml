title: Bisect
statement: See `steps.py`.
each: {check: watch, algorithm: {step: exercises.steps.bisect, starts: [[0, 3], [0.5, 5]]}}
criteria:
  update: {title: Step, property: steps}
  shown: {title: Output, property: prints, quantity: exercises.steps.middle}
  stops: {title: End, property: stops}
