estimation.binomial:
  en: The binomial law for $n = {n}$ and $p = {p}$
  fr: La loi binomiale pour $n = {n}$ et $p = {p}$
estimation.moments:
  en: $E = np$, $V = np(1 − p)$, $σ = \sqrt V$.
  fr: $E = np$, $V = np(1 − p)$, $σ = \sqrt V$.
estimation.chebyshev:
  en: The confidence $1 − 1/k^2$ gives $k = {k:.3g}$, and $k/\sqrt n$ must not exceed {gap}. The sharper bound $1/(2 \sqrt n)$ divides $n$ by 4.
  fr: La confiance $1 − 1/k^2$ donne $k = {k:.3g}$, et $k/\sqrt n$ ne doit pas dépasser {gap}. La borne plus fine $1/(2 \sqrt n)$ divise $n$ par 4.
estimation.interval:
  en: Estimate {value:.4g}, standard deviation {deviation:.4g}, and $z = {z:.3g}$ (two-sided level {level} %).
  fr: Estimation {value:.4g}, écart-type {deviation:.4g} et $z = {z:.3g}$ (niveau bilatéral {level} %).
estimation.size:
  en: $n ≥ p(1 − p)(z/{gap})^2 = {size:.2f}$, with $p = {p}$.
  fr: $n ≥ p(1 − p)(z/{gap})^2 = {size:.2f}$, avec $p = {p}$.
estimation.tail:
  en: The centred interval leaves out two equal tails, and $[0, b]$ takes the lower one back.
  fr: L’intervalle centré laisse de côté deux queues égales, et $[0, b]$ reprend celle de gauche.
estimation.density:
  en: The standard normal density
  fr: La densité normale centrée réduite
estimation.series:
  en: $E(X)$ is a multiple of $\sum 1/x^{{{power}}}$, which converges only for a power above 1.
  fr: $E(X)$ est un multiple de $\sum 1/x^{{{power}}}$, qui ne converge que pour un exposant supérieur à 1.
estimation.variances:
  en: Add the variances {each:.4g}.
  fr: On additionne les variances {each:.4g}.
estimation.positive:
  en: The estimate of d lies {z:.3f} standard deviations from zero. $d > 0$ means that h1 has the larger error.
  fr: L’estimation de d est à {z:.3f} {z:écart-type|écarts-types} de zéro. $d > 0$ signifie que h1 a la plus grande erreur.
estimation.matrix:
  en: The error is $(b + c)/(a + b + c + d)$.
  fr: L’erreur vaut $(b + c)/(a + b + c + d)$.
