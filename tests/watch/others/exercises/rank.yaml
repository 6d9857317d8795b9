title: Rank
statement: See `steps.py`.
each: {check: watch, algorithm: {step: exercises.steps.rank, starts: [[0.1, 0.2, 0.3, 0.4]]}}
criteria:
  update: {title: Step, property: steps}
  shown: {title: Output, property: prints}
  stops: {title: End, property: stops}
