title: Heat
statement: See `steps.py`.
each: {check: watch, algorithm: {step: exercises.steps.heat, starts: [[0, 30, 10, 50, 20, 100]]}}
criteria:
  update: {title: Step, property: steps}
  shown: {title: Output, property: prints}
  stops: {title: End, property: stops, until: exercises.steps.after_fifty}
