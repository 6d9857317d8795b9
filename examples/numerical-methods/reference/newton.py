from exercises.newton import f, step

x = 3.0
while abs(f(x)) >= 1e-9:
    x = step(x)
    print(x)
