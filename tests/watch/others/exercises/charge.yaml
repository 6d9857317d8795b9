title: Charge
statement: See `steps.py`.
each: {check: watch, algorithm: {step: exercises.steps.charge, starts: [3.0e-9]}}
criteria:
  update: {title: Step, property: steps}
  shown: {title: Output, property: prints}
  stops: {title: End, property: stops, until: exercises.steps.after_fifty}
