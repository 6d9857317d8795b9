import pandas as pd

weighed = pd.read_csv("birds.csv").fillna(0)
mean_mass = weighed["mass_g"].mean()
by_species = weighed.groupby("species")["mass_g"].mean().sort_values(ascending=False)
by_species.plot.bar()
