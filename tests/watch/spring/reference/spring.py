import matplotlib.pyplot as plt
import numpy as np
from exercises.spring import error, step

x, y = np.arange(1, 6), np.array([2.4, 5.3, 7.4, 10.2, 12.3])
k, before = 0.0, np.inf
while abs(k - before) > 1e-6:
    before, k = k, step(k, x, y, 0.02)
    print(error(k, x, y))
plt.plot(x, y, "o", x, k * x, "-")
