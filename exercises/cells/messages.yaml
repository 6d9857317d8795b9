cells.separable:
  en: The cell `{cell}` is right on every example.
  fr: La cellule `{cell}` classe bien tous les exemples.
cells.inseparable:
  en: "The certificate takes {count} examples in the class and {count} outside it, with the same sum. A cell's sums over the two lists would have equal totals, yet one must be positive and the other not."
  fr: "Le certificat prend {count} exemples dans la classe et {count} hors de la classe, de même somme. Les sommes d’une cellule auraient donc le même total sur les deux listes, alors que l’un doit être strictement positif et l’autre négatif ou nul."
cells.lists:
  en: Here are the two lists. {sums}
  fr: Voici les deux listes. {sums}
cells.corrections:
  en: The corrections
  fr: Les corrections
cells.input:
  en: Misclassified input
  fr: Entrée mal classée
cells.final:
  en: The line of the final weights
  fr: La droite des poids finaux
cells.sample:
  en: The sample
  fr: L’échantillon
cells.repeats:
  en: The proof only adds inequalities, so an example may be used several times.
  fr: "La preuve ne fait qu’additionner des inégalités : un exemple peut servir plusieurs fois."
