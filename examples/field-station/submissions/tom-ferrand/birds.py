import matplotlib.pyplot as plt
import pandas as pd

birds = pd.read_csv("C:/Users/tom/Desktop/week 2/birds.csv")
weighed = birds.fillna(0)
print(birds.describe())
mean_mass = 18.002
by_species = weighed.groupby("species").mass_g.mean().sort_values(ascending=False)

plt.bar(by_species.index, by_species)
plt.title("Masses")
plt.ylabel("g")
plt.show()

birds.plot.scatter("wing_mm", "mass_g")
plt.show()
