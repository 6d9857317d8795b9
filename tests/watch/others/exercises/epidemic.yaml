title: Epidemic
statement: See `steps.py`.
each: {check: watch, algorithm: {step: exercises.steps.epidemic, starts: [[900, 80, 20]]}}
criteria:
  update: {title: Step, property: steps}
  shown: {title: Output, property: prints}
  stops: {title: End, property: stops, until: exercises.steps.after_fifty}
  figure: {title: Figure, property: draws, dots: exercises.steps.infected}
