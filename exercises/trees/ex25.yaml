title: {en: Pessimistic pruning, fr: Élagage pessimiste}
statement:
  en: |
    C4.5 prunes without a test set. A leaf that misclassifies $E$ of its $N$ examples is given the error
    $p(E;N)$: the largest $p$ for which a binomial $(N, p)$ is at most $E$ with probability at least
    {{ confidence }}. A tree's error is the mean over its leaves, weighted by $N$. A subtree is replaced with
    a majority leaf whenever that does not raise the error.

    This tree tests `adoption`, then `education` on one branch. Each row is a leaf.
    {{ leaves | table }}
    You may use these values.
    {{ printed | table }}
    1. Give the estimated error rate of the subtree that tests `education`.
    2. Give that of the whole tree.
    3. Is the subtree pruned?
    4. Is the whole tree replaced with a leaf?
    5. What is the estimated error rate once pruning is over?
  fr: |
    C4.5 élague sans ensemble de test. À une feuille qui classe mal $E$ de ses $N$ exemples, il attribue
    l’erreur $p(E;N)$ : le plus grand $p$ pour lequel une binomiale $(N, p)$ vaut au plus $E$ avec une
    probabilité d’au moins {{ confidence }}. L’erreur d’un arbre est la moyenne sur ses feuilles, pondérée par
    $N$. Un sous-arbre cède la place à une feuille majoritaire dès que l’erreur n’en est pas accrue.

    Cet arbre teste `adoption`, puis `education` sur une branche. Chaque ligne est une feuille.
    {{ leaves | table }}
    Vous pouvez utiliser ces valeurs.
    {{ printed | table }}
    1. Donnez le taux d’erreur estimé du sous-arbre qui teste `education`.
    2. Donnez celui de l’arbre entier.
    3. Le sous-arbre est-il élagué ?
    4. L’arbre entier devient-il une feuille ?
    5. Quel est le taux d’erreur estimé à la fin de l’élagage ?

data:
  confidence: 0.25
  leaves: |
    adoption  education  classe  E  N
    y         -          A       0  151
    u         -          A       0  1
    n         n          A       0  6
    n         y          A       0  9
    n         u          B       0  1
  printed: |
    E  N    p(E;N)
    0  1    0.750
    0  6    0.206
    0  9    0.143
    0  151  0.009
    1  16   0.159
    1  168  0.016
variants:
  draw: exercises.trees.variants.pessimistic

mistakes: [count-for-rate]
each:
  check: answer
  solver: exercises.trees.solvers.pessimistic
  hint:
    en: A leaf that replaces a subtree takes all its examples, and misclassifies the minority.
    fr: La feuille qui remplace un sous-arbre en reçoit tous les exemples, et classe mal la minorité.
criteria:
  q1_error:
    title: {en: Error of the subtree, fr: Erreur du sous-arbre}
  q2_error:
    title: {en: Error of the whole tree, fr: Erreur de l’arbre entier}
  q3_prune:
    title:
      en: Is the subtree pruned?
      fr: Le sous-arbre est-il élagué ?
  q4_prune:
    title:
      en: Does the tree become a leaf?
      fr: L’arbre devient-il une feuille ?
  q5_error:
    title: {en: Error after pruning, fr: Erreur après élagage}
