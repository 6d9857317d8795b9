trees.gains:
  en: "{place}: impurity {impurity:.4f}"
  fr: "{place} : impureté {impurity:.4f}"
trees.attribute:
  en: Attribute
  fr: Attribut
trees.counts:
  en: Examples by branch ({classes})
  fr: Exemples par branche ({classes})
trees.nodes:
  en: Examples at each position
  fr: Exemples à chaque position
trees.misclassified:
  en: "Of {size} examples, these rows are misclassified: {rows}."
  fr: "Sur {size} exemples, voici les numéros des mal classés : {rows}."
trees.perfect:
  en: No example is misclassified.
  fr: Aucun exemple n’est mal classé.
trees.consistent:
  en: Equal descriptions always have the same class, so testing every attribute gives a perfect tree.
  fr: "Deux descriptions égales ont toujours la même classe : tester tous les attributs donne un arbre parfait."
trees.inconsistent:
  en: Two examples have the same description and different classes, so no tree is perfect.
  fr: "Deux exemples ont la même description et des classes différentes : aucun arbre n’est parfait."
trees.scores:
  en: $P(k) \prod P(\text{{value}}/k)$
  fr: $P(k) \prod P(\text{{valeur}}/k)$
trees.rules:
  en: The simplified rules
  fr: Les règles simplifiées
trees.paths:
  en: The root of a tree appears in all of its paths, and the paths never overlap.
  fr: La racine d’un arbre figure dans tous ses chemins, et ceux-ci ne se recouvrent jamais.
trees.leaves:
  en: The leaves, whose estimates are averaged with weights N
  fr: Les feuilles, dont on fait la moyenne pondérée par N
trees.before:
  en: The tree, with the class and (E ; N) of each leaf
  fr: L’arbre, avec la classe et le couple (E ; N) de chaque feuille
trees.after:
  en: The tree once pruned
  fr: L’arbre élagué
trees.prune:
  en: A leaf would have $p({errors};{size}) = {leaf:.3g}$, against {kept:.3g} for the subtree.
  fr: Une feuille aurait $p({errors};{size}) = {leaf:.3g}$, contre {kept:.3g} pour le sous-arbre.
trees.full-rules:
  en: The rules, one per leaf
  fr: Les règles, une par feuille
