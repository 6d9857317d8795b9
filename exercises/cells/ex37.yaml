# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: From monomials to a network, fr: Des monômes au réseau}
statement:
  en: |
    A cell with weights `[w0, w1, ..., wn]` outputs 1 when $w_0 + \sum w_i x_i > 0$, and 0 otherwise. The
    function $f$ of {{ n }} bits is the OR of these monomials.

    {% for term in terms %}- $m_{{ loop.index }} = {{ term | replace("x", "x_") }}$
    {% endfor %}
    Give a cell over all the inputs for each monomial, then a network for $f$.
  fr: |
    Une cellule de poids `[w0, w1, ..., wn]` répond 1 quand $w_0 + \sum w_i x_i > 0$, et 0 sinon. La fonction
    $f$ de {{ n }} bits est le OU de ces monômes.

    {% for term in terms %}- $m_{{ loop.index }} = {{ term | replace("x", "x_") }}$
    {% endfor %}
    Donnez pour chaque monôme une cellule sur toutes les entrées, puis un réseau pour $f$.

data:
  n: 4
  terms: [x1 ∧ ¬x2 ∧ x3, ¬x1 ∧ x2, x2 ∧ ¬x3 ∧ x4]
variants:
  draw: exercises.cells.variants.monomials

mistakes: [loose-threshold, threshold-sign]
each:
  check: answer
  solver: exercises.cells.solvers.monomials
  hint:
    en: Make the sum largest when the monomial holds, then set $w_0$ so that only this sum is positive.
    fr: Rendez la somme maximale quand le monôme est vrai, puis réglez $w_0$ pour qu’elle seule soit positive.
criteria:
  monomial_1:
    title: {en: Weights for $m_1$, fr: Poids pour $m_1$}
  monomial_2:
    title: {en: Weights for $m_2$, fr: Poids pour $m_2$}
  monomial_3:
    title: {en: Weights for $m_3$, fr: Poids pour $m_3$}
  network:
    title: {en: The network, fr: Le réseau}
