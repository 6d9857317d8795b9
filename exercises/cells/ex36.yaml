# For the instructor: the original sheet has lost this exercise's table, figure or formula. Ours stands in.
title: {en: Seven-segment digits, fr: Chiffres à sept segments}
statement:
  en: |
    A cell with weights `[w0, w1, ..., wn]` outputs 1 when $w_0 + \sum w_i x_i > 0$, and 0 otherwise. The
    segments are l1 (top), l2 (upper right), l3 (lower right), l4 (bottom), l5 (lower left), l6 (upper left)
    and l7 (middle). Note that the 6 has no top bar.
    {{ digits | table }}
    1. Give a cell that outputs 1 on the even digits and 0 on the odd ones.
    2. Can one cell output 1 on the digits and 0 on all other patterns? Back your answer with weights or with
       a certificate (see ex33), and explain both results.
  fr: |
    Une cellule de poids `[w0, w1, ..., wn]` répond 1 quand $w_0 + \sum w_i x_i > 0$, et 0 sinon. Les segments
    sont l1 (haut), l2 (haut droit), l3 (bas droit), l4 (bas), l5 (bas gauche), l6 (haut gauche) et l7
    (milieu). Notez que le 6 n’a pas de barre en haut.
    {{ digits | table }}
    1. Donnez une cellule qui répond 1 sur les chiffres pairs et 0 sur les impairs.
    2. Une cellule peut-elle répondre 1 sur les chiffres et 0 sur tous les autres motifs ? Appuyez votre
       réponse par des poids ou par un certificat (voir ex33), et expliquez les deux résultats.

data:
  digits: |
    chiffre  l1  l2  l3  l4  l5  l6  l7
    0        1   1   1   1   1   1   0
    1        0   1   1   0   0   0   0
    2        1   1   0   1   1   0   1
    3        1   1   1   1   0   0   1
    4        0   1   1   0   0   1   1
    5        1   0   1   1   0   1   1
    6        0   0   1   1   1   1   1
    7        1   1   1   0   0   0   0
    8        1   1   1   1   1   1   1
    9        1   1   1   1   0   1   1

mistakes: [loose-threshold]
each:
  check: answer
  solver: exercises.cells.solvers.even_digits
  hint:
    en: Look for a segment that nearly decides, then deal with the exceptions.
    fr: Cherchez un segment qui décide presque, puis traitez les exceptions.
criteria:
  even_weights:
    title: {en: Weights for the even digits, fr: Poids pour les chiffres pairs}
  digits_separable:
    title:
      en: Can one cell tell digits from other patterns?
      fr: Une cellule distingue-t-elle les chiffres des autres motifs ?
    witnesses: {if_yes: digits_weights, if_no: digits_certificate}
  digits_certificate:
    title: {en: Evidence for that answer, fr: Justification de cette réponse}
    hint: null # any hint would tell which evidence exists
  proofs:
    title: {en: Explanations, fr: Explications}
    hint: null
    model:
      en: >-
        For parity, check the sign of the sum on the ten digits. For the second question, swap a segment
        between two digits so that neither stays a digit: both pairs have the same sum, so no cell separates
        them.
      fr: >-
        Pour la parité, on vérifie le signe de la somme sur les dix chiffres. Pour la seconde question, on
        échange un segment entre deux chiffres de sorte qu’aucun ne reste un chiffre : les deux paires ont la
        même somme, donc aucune cellule ne les sépare.
    rubric: {en: Half for each argument., fr: Moitié pour chaque argument.}
