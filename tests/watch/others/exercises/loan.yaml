title: Loan
statement: See `steps.py`.
each: {check: watch, algorithm: {step: exercises.steps.loan, starts: [5000]}}
criteria:
  update: {title: Step, property: steps}
  shown: {title: Output, property: prints}
  stops: {title: End, property: stops, until: exercises.steps.is_repaid}
