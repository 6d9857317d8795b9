"""What a script draws with Matplotlib.

`description` is the plain data. `artists` reads it from real figures. `recorder` gives the same, much faster,
for the commonest calls. `screen` lets a script that expects a window run without one.
"""
