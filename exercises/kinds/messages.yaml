tree.form:
  en: "A tree `Attribute(subtree,subtree)` whose leaves are among {classes}. Branches, in order: {branches}."
  fr: "Un arbre `Attribut(sous-arbre,sous-arbre)` aux feuilles prises parmi {classes}. Ordre des branches : {branches}."
tree.threshold-form:
  en: A tree such as `X<7(+,Y<9(-,+))`, with whole thresholds and the true branch first.
  fr: Un arbre comme `X<7(+,Y<9(-,+))`, à seuils entiers, la branche vraie en premier.
tree.branches:
  en: "`{test}` has {given} {given:branch|branches} instead of {wanted}."
  fr: "`{test}` a {given} {given:branche|branches} au lieu de {wanted}."
tree.root:
  en: At the root
  fr: À la racine
tree.below:
  en: Under {path}
  fr: Sous {path}
tree.wrong-test:
  en: "{place}, your tree tests `{label}`, and the procedure does not."
  fr: "{place}, votre arbre teste `{label}`, ce que la procédure ne fait pas."
tree.wrong-leaf:
  en: "{place}, your tree has the leaf `{label}`, and the procedure does not."
  fr: "{place}, votre arbre place la feuille `{label}`, ce que la procédure ne fait pas."
tree.misclassifies:
  en: With {at}, your tree answers `{found}`, which is wrong.
  fr: Avec {at}, votre arbre répond `{found}`, ce qui est faux.
tree.not-whole:
  en: Your tree fits the points, but its thresholds must be whole numbers.
  fr: Votre arbre classe bien les points, mais ses seuils doivent être entiers.
tree.yes:
  en: "yes"
  fr: oui
tree.no:
  en: "no"
  fr: non
cells.weights-form:
  en: A list of weights, `[{names}]`.
  fr: Une liste de poids, `[{names}]`.
cells.network-form:
  en: "A list of layers, each a list of cells `[w0, w1, ...]` over the previous layer; the first reads {inputs}. With two inputs: `[[[5, 2, -7], [3, -4, 6]], [[-9, 8, 2]]]`."
  fr: "Une liste de couches, chacune étant une liste de cellules `[w0, w1, ...]` sur la couche précédente ; la première lit {inputs}. Avec deux entrées : `[[[5, 2, -7], [3, -4, 6]], [[-9, 8, 2]]]`."
cells.certificate-form:
  en: "`{{positive: [[...], [...]], negative: [[...], [...]]}}`: as many inputs inside the class as outside, of {size} values each, with the same sum."
  fr: "`{{positive: [[...], [...]], negative: [[...], [...]]}}` : autant d’entrées dans la classe qu’en dehors, de {size} valeurs chacune, et de même somme."
cells.trace-form:
  en: A row `[w0, w1, w2]` after each correction, such as `[[7, 4, 5], [6, 4, 5]]`.
  fr: Une ligne `[w0, w1, w2]` après chaque correction, comme `[[7, 4, 5], [6, 4, 5]]`.
cells.size:
  en: A list has {given} {given:value|values} instead of {wanted}.
  fr: Une liste compte {given} {given:valeur|valeurs} au lieu de {wanted}.
cells.last-layer:
  en: The last layer must have one cell.
  fr: La dernière couche doit avoir une seule cellule.
cells.sides:
  en: It needs one list `positive` and one list `negative`.
  fr: Il faut une liste `positive` et une liste `negative`.
cells.wrong-cell:
  en: Your perceptron outputs {found} on {input}, which is wrong.
  fr: Votre perceptron répond {found} sur {input}, ce qui est faux.
cells.wrong-network:
  en: Your network outputs {found} on {input}, which is wrong.
  fr: Votre réseau répond {found} sur {input}, ce qui est faux.
cells.depth:
  en: Your network has {count} hidden {count:layer|layers}, and must have exactly one.
  fr: Votre réseau a {count} {count:couche cachée|couches cachées} ; il en faut exactement une.
cells.fan-in:
  en: Hidden cell {cell} reads {count} inputs, and may read {most} at most.
  fr: La cellule cachée {cell} lit {count} entrées, alors que le maximum est de {most}.
cells.span:
  en: Hidden cell {cell} reads inputs that are {distance} apart, and the limit is {most}.
  fr: La cellule cachée {cell} lit des entrées distantes de {distance}, alors que le maximum est de {most}.
cells.not-counting:
  en: Your network computes the function, but its hidden cells are not the "at least i ones" cells that were asked for.
  fr: Votre réseau calcule la fonction, mais ses cellules cachées ne sont pas les cellules « au moins i entrées à 1 » demandées.
cells.unequal-sides:
  en: The lists hold {positive} and {negative} inputs. They need the same number, and at least one.
  fr: Les listes comptent {positive} et {negative} entrées. Il en faut autant dans chacune, et au moins une.
cells.wrong-side:
  en: "{input} does not belong under `{side}`."
  fr: "{input} n’a pas sa place sous `{side}`."
cells.sums:
  en: "In the class: {positive} = {first}. Outside it: {negative} = {second}."
  fr: "Dans la classe : {positive} = {first}. Hors de la classe : {negative} = {second}."
cells.unequal-sums:
  en: "The sums differ: {positive} against {negative}."
  fr: "Les sommes diffèrent : {positive} contre {negative}."
cells.idle-rows:
  en: The corrections are right, but some rows are not corrections.
  fr: Les corrections sont justes, mais certaines lignes ne sont pas des corrections.
cells.wrong-row:
  en: Row {row} is the first that the algorithm does not give.
  fr: La ligne {row} est la première que l’algorithme ne donne pas.
cells.unfinished:
  en: Your rows are right, but more corrections follow.
  fr: Vos lignes sont justes, mais d’autres corrections suivent.
