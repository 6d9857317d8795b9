import matplotlib.pyplot as plt
import numpy as np
from exercises.kmeans import spread, step

x = [1.0, 1.4, 0.7, 1.9, 2.6, 5.1, 5.6, 4.4, 3.9, 6.0, 8.2, 7.5, 8.8, 6.7, 9.1]
y = [1.2, 0.8, 1.9, 1.5, 2.9, 4.8, 5.5, 5.2, 3.8, 4.3, 1.1, 1.9, 2.3, 2.6, 0.6]
points = np.column_stack([x, y])
centres, before = points[:3], None
while not np.array_equal(centres, before):
    before, centres = centres, step(centres, points)
    print(spread(centres, points))
plt.plot(x, y, "o", *centres.T, "x")
plt.show()
