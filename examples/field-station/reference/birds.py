import matplotlib.pyplot as plt
import pandas as pd

weighed = pd.read_csv("birds.csv").dropna(subset="mass_g")
mean_mass = weighed["mass_g"].mean()
by_species = weighed.groupby("species")["mass_g"].mean().sort_values(ascending=False)

by_species.plot.bar(title="Mean mass of each species", ylabel="Mass (g)")
plt.show()

for species, birds in weighed.groupby("species"):
    plt.scatter(birds["wing_mm"], birds["mass_g"], label=species)
plt.xlabel("Wing (mm)")
plt.ylabel("Mass (g)")
plt.legend()
plt.show()
