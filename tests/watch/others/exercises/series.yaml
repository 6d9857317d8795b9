title: Series
statement: See `steps.py`.
each: {check: watch, algorithm: {step: exercises.steps.series, starts: [5]}}
criteria:
  update: {title: Step, property: steps}
  shown: {title: Output, property: prints}
  stops: {title: End, property: stops}
