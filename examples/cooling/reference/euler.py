import matplotlib.pyplot as plt
from exercises.euler import step

times, temperatures = [0.0], [90.0]
while times[-1] < 20:
    temperatures.append(step(temperatures[-1], len(times) - 1, 0.25))
    times.append(times[-1] + 0.25)
    print(times[-1], temperatures[-1])
plt.plot(times, temperatures)
plt.show()
