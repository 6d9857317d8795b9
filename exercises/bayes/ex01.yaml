title: {en: Conditional probability, fr: Probabilité conditionnelle}
statement:
  en: |
    Take a countable probability space $(Ω, P)$. When $P(A) > 0$, the probability of $B$ given $A$ is
    $P(B/A) = \frac{P(A ∩ B)}{P(A)}$. Prove three facts.

    1. $B ↦ P(B/A)$ is a probability, on $Ω$ and on $A$.
    2. Bayes' formula: $P(A/B) = \frac{P(A) P(B/A)}{P(B)}$, when $P(B) > 0$.
    3. If $A_1, …, A_n$ partition $Ω$ and none has probability zero, then $P(B) = \sum P(B/A_i) P(A_i)$.
  fr: |
    On se place dans un espace probabilisé dénombrable $(Ω, P)$. Lorsque $P(A) > 0$, on pose
    $P(B/A) = \frac{P(A ∩ B)}{P(A)}$. Établissez trois résultats.

    1. $B ↦ P(B/A)$ est une probabilité, sur $Ω$ comme sur $A$.
    2. La formule de Bayes : $P(A/B) = \frac{P(A) P(B/A)}{P(B)}$, lorsque $P(B) > 0$.
    3. Si $A_1, …, A_n$, de probabilités non nulles, forment une partition de $Ω$, alors
       $P(B) = \sum P(B/A_i) P(A_i)$.

each:
  check: answer
criteria:
  conditional_is_probability:
    title: {en: Proof that $P(·/A)$ is a probability, fr: Preuve que $P(·/A)$ est une probabilité}
    model:
      en: >-
        $P(\{ω\}/A)$ is $P(ω)/P(A)$ for $ω$ in $A$, and 0 otherwise. These values lie in [0, 1], and their
        sum, over $Ω$ or over $A$, is $P(A)/P(A) = 1$.
      fr: >-
        $P(\{ω\}/A)$ vaut $P(ω)/P(A)$ si $ω$ est dans $A$, et 0 sinon. Ces valeurs sont dans [0, 1], et leur
        somme, sur $Ω$ comme sur $A$, vaut $P(A)/P(A) = 1$.
    rubric:
      en: Half for values in [0, 1]; half for the total of 1, on $Ω$ and on $A$.
      fr: Moitié pour les valeurs dans [0, 1] ; moitié pour la somme égale à 1, sur $Ω$ et sur $A$.
  bayes_formula:
    title: {en: Proof of Bayes' formula, fr: Preuve de la formule de Bayes}
    model:
      en: $P(A ∩ B)$ equals both $P(A) P(B/A)$ and $P(B) P(A/B)$. Divide by $P(B)$.
      fr: $P(A ∩ B)$ vaut à la fois $P(A) P(B/A)$ et $P(B) P(A/B)$. Il reste à diviser par $P(B)$.
    rubric:
      en: Half for writing $P(A ∩ B)$ in two ways; half for the conclusion.
      fr: Moitié pour les deux écritures de $P(A ∩ B)$ ; moitié pour la conclusion.
  total_probability:
    title: {en: Proof of total probability, fr: Preuve des probabilités totales}
    model:
      en: $B$ is the disjoint union of the $B ∩ A_i$, so $P(B) = \sum P(B ∩ A_i) = \sum P(B/A_i) P(A_i)$.
      fr: $B$ est la réunion disjointe des $B ∩ A_i$, donc $P(B) = \sum P(B ∩ A_i) = \sum P(B/A_i) P(A_i)$.
    rubric:
      en: Half for the disjoint union; half for additivity and the definition.
      fr: Moitié pour la réunion disjointe ; moitié pour l’additivité et la définition.
