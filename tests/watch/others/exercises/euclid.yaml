title: Euclid
statement: See `steps.py`.
each: {check: watch, algorithm: {step: exercises.steps.euclid, starts: [[89, 55], [1234, 766]]}}
criteria:
  update: {title: Step, property: steps}
  shown: {title: Output, property: prints, quantity: exercises.steps.second}
  stops: {title: End, property: stops, until: exercises.steps.no_remainder}
