title: {en: What a perceptron can recognise, fr: Ce qu’un perceptron sait reconnaître}
statement:
  en: |
    A cell with weights `[w0, w1, ..., wn]` outputs 1 when $w_0 + \sum w_i x_i > 0$, and 0 otherwise. A class
    of vectors of $n$ bits is recognisable if some cell outputs 1 exactly on it.

    1. Prove that these classes are recognisable for all $n$ and $m$, and give weights for the stated sizes.
       - At least $m$ ones ($n = {{ at_least.n }}$, $m = {{ at_least.m }}$).
       - At most $m$ ones ($n = {{ at_most.n }}$, $m = {{ at_most.m }}$).
       - Strictly more ones among the $x_i$ with $i > n/2$ than among the others ($n = {{ more_right }}$).
    2. A *certificate* lists as many vectors inside a class as outside it, with the same sum. Prove that a
       class with a certificate is not recognisable. Must the vectors be distinct?
    3. Prove that these classes are not recognisable, and give a certificate for the stated sizes.
       - The ones, if there are any, form a single block, for $n ≥ 4$ ($n = {{ connected }}$).
       - The vector reads the same both ways, for $n > 2$ ($n = {{ symmetric }}$).
       - Exactly $m$ ones, for $1 ≤ m < n$ ($n = {{ exactly.n }}$, $m = {{ exactly.m }}$).
  fr: |
    Une cellule de poids `[w0, w1, ..., wn]` répond 1 quand $w_0 + \sum w_i x_i > 0$, et 0 sinon. Une classe
    de vecteurs de $n$ bits est reconnaissable si une cellule répond 1 exactement sur elle.

    1. Prouvez que ces classes sont reconnaissables pour tous $n$ et $m$, et donnez des poids pour les tailles
       indiquées.
       - Au moins $m$ uns ($n = {{ at_least.n }}$, $m = {{ at_least.m }}$).
       - Au plus $m$ uns ($n = {{ at_most.n }}$, $m = {{ at_most.m }}$).
       - Strictement plus de uns parmi les $x_i$ tels que $i > n/2$ que parmi les autres
         ($n = {{ more_right }}$).
    2. Un *certificat* énumère autant de vecteurs dans une classe qu’en dehors, avec la même somme. Prouvez
       qu’une classe qui en possède un n’est pas reconnaissable. Ces vecteurs doivent-ils être distincts ?
    3. Prouvez que ces classes ne sont pas reconnaissables, et donnez un certificat pour les tailles
       indiquées.
       - Les uns éventuels forment un seul bloc, pour $n ≥ 4$ ($n = {{ connected }}$).
       - Le vecteur se lit de même dans les deux sens, pour $n > 2$ ($n = {{ symmetric }}$).
       - Exactement $m$ uns, pour $1 ≤ m < n$ ($n = {{ exactly.n }}$, $m = {{ exactly.m }}$).

data:
  at_least: {n: 5, m: 3}
  at_most: {n: 5, m: 2}
  more_right: 6
  connected: 4
  symmetric: 4
  exactly: {n: 4, m: 2}

mistakes: [loose-threshold, threshold-sign]
each:
  check: answer
  solver: exercises.cells.solvers.recognisable
  hint:
    en: Try your answer on the vectors nearest to the border of the class.
    fr: Essayez votre réponse sur les vecteurs les plus proches de la frontière de la classe.
criteria:
  q1_proofs:
    title: {en: Proofs of question 1, fr: Preuves de la question 1}
    hint: null
    model:
      en: >-
        At least $m$: weights 1 and $w_0 = 1 − m$. At most $m$: weights −1 and $w_0 = m + 1$. More on the
        right: −1 on the left, +1 on the right, $w_0 = 0$.
      fr: >-
        Au moins $m$ : poids 1 et $w_0 = 1 − m$. Au plus $m$ : poids −1 et $w_0 = m + 1$. Plus à droite : −1 à
        gauche, +1 à droite, $w_0 = 0$.
    rubric:
      en: A third for each class, for general $n$ and $m$.
      fr: Un tiers par classe, pour $n$ et $m$ quelconques.
  at_least:
    title: {en: Weights for at least m ones, fr: Poids pour au moins m uns}
  at_most:
    title: {en: Weights for at most m ones, fr: Poids pour au plus m uns}
  more_right:
    title: {en: Weights for more ones on the right, fr: Poids pour plus de uns à droite}
  q2_proof:
    title: {en: Proof of question 2, fr: Preuve de la question 2}
    hint: null
    model:
      en: >-
        If a cell recognised the class, adding its $p$ inequalities would give $p w_0 + w·\sum x > 0$ inside
        and $p w_0 + w · \sum y ≤ 0$ outside. The sums are equal, which is absurd. Nothing here needs distinct
        vectors.
      fr: >-
        Si une cellule reconnaissait la classe, la somme de ses $p$ inégalités donnerait
        $p w_0 + w·\sum x > 0$ dedans et $p w_0 + w · \sum y ≤ 0$ dehors. Or les sommes sont égales. Rien
        n’exige ici des vecteurs distincts.
    rubric:
      en: Half for adding the inequalities; half for the contradiction.
      fr: Moitié pour la somme des inégalités ; moitié pour la contradiction.
  q2_must_be_distinct:
    title:
      en: Must the vectors be distinct?
      fr: Les vecteurs doivent-ils être distincts ?
  q3_proofs:
    title: {en: Proofs of question 3, fr: Preuves de la question 3}
    hint: null
    model:
      en: >-
        One block: 1100 + 0011 = 1010 + 0101, padded with zeros. Symmetric: 0…0 + 10…01 = 10…0 + 0…01. Exactly
        $m$: $10u + 01u = 11u + 00u$, where $u$ has $m − 1$ ones.
      fr: >-
        Un bloc : 1100 + 0011 = 1010 + 0101, complétés par des zéros. Symétrie : 0…0 + 10…01 = 10…0 + 0…01.
        Exactement $m$ : $10u + 01u = 11u + 00u$, où $u$ compte $m − 1$ uns.
    rubric:
      en: A third for each class, for general $n$ and $m$.
      fr: Un tiers par classe, pour $n$ et $m$ quelconques.
  connected:
    title: {en: Certificate for a single block, fr: Certificat pour un seul bloc}
  symmetric:
    title: {en: Certificate for symmetry, fr: Certificat pour la symétrie}
  exactly_m:
    title: {en: Certificate for exactly m ones, fr: Certificat pour exactement m uns}
