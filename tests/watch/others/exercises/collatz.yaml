title: Collatz
statement: See `steps.py`.
each: {check: watch, algorithm: {step: exercises.steps.collatz, starts: [7, 19]}}
criteria:
  update: {title: Step, property: steps}
  shown: {title: Output, property: prints}
  stops: {title: End, property: stops, until: exercises.steps.is_one}
