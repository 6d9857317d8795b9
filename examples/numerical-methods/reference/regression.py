import matplotlib.pyplot as plt
import numpy as np
from exercises.regression import error, line, step

x, y = np.arange(1, 11) / 2, np.array([1.9, 3.2, 3.8, 5.1, 6.2, 6.8, 8.1, 9.2, 9.7, 11.1])
state, before = np.zeros(2), np.inf
while before - error(state, x, y) >= 1e-6:
    before, state = error(state, x, y), step(state, x, y, 0.02)
    print(error(state, x, y))
plt.plot(x, y, "o", x, line(state, x), "-")
plt.show()
