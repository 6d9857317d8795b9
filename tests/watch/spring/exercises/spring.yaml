title: The stiffness of a spring
statement: |
  Fit `y = k*x` to `x = {{ x | string }}` and `y = {{ y | string }}` by gradient descent on the mean squared error.
  Print that error at each iteration, and stop when `k` hardly changes. Draw the points and the final line.
data:
  x: [1, 2, 3, 4, 5]
  y: [2.4, 5.3, 7.4, 10.2, 12.3]
each:
  check: watch
  algorithm:
    step: exercises.spring.step
    starts: [0.5]
    choices: {rate: 0.05}
  script: reference.spring
criteria:
  update: {title: The descent, property: steps, points: 8, credit: {uphill: 0.5}}
  shown: {title: The error is printed, property: prints, quantity: exercises.spring.error, mistakes: [not-squared], points: 4}
  stops: {title: The loop ends, property: stops, points: 4}
  figure: {title: The figure, property: draws, dots: exercises.spring.points, curve: exercises.spring.line, points: 4}
mistakes:
  uphill: {title: The step follows the gradient, hint: "Which way does the error fall?", variant: exercises.spring.uphill}
  not-squared: {title: The gaps are not squared, variant: exercises.spring.not_squared}
  cap-only: {title: A fixed number of iterations}
