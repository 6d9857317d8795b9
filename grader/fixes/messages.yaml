fix.line: {en: "Line {line}", fr: "Ligne {line}"}
fix.cell: {en: "Cell {cell}, line {line}", fr: "Cellule {cell}, ligne {line}"}
fix.alone:
  en: "{line}: {what}. One change there is enough: we tried it."
  fr: "{line} : {what}. Une seule modification à cet endroit suffit, nous l’avons vérifié."
fix.together:
  en: "{line}: {what}. This is one of a few small changes that are enough together: we tried them."
  fr: "{line} : {what}. C’est l’une des petites modifications qui, ensemble, suffisent ; nous l’avons vérifié."
fix.syntax:
  en: "{line}: {what}."
  fr: "{line} : {what}."
fix.guess.first:
  en: "Look here first. {role}"
  fr: "Regardez d’abord ici. {role}"
fix.guess.second:
  en: "If that line is right, look here. {role}"
  fr: "Si la ligne précédemment citée est juste, regardez ici. {role}"
fix.guess.crash:
  en: "The slip may be here instead. {role}"
  fr: "L’erreur vient peut-être plutôt d’ici. {role}"
fix.sign.after:
  en: This line comes after a loop, and so gets only the values of its last turn. Check the indentation.
  fr: Placée après une boucle, cette ligne ne reçoit que les valeurs de son dernier tour. Vérifiez l’indentation.
fix.sign.best:
  en: This test compares with a best value that the loop never updates.
  fr: Ce test porte sur une meilleure valeur que la boucle ne met jamais à jour.
fix.sign.bounds:
  en: This loop may leave out its first or its last item.
  fr: Cette boucle oublie peut-être le premier ou le dernier élément.
fix.sign.crash:
  en: The line that fails depends on this one.
  fr: La ligne qui échoue dépend de celle-ci.
fix.sign.early:
  en: This line leaves the loop at its first turn. Check the indentation.
  fr: Cette ligne fait sortir de la boucle dès le premier tour. Vérifiez l’indentation.
fix.sign.index:
  en: This index moves on only when the test above it holds.
  fr: Cet indice n’avance que lorsque le test qui précède est vrai.
fix.sign.integers:
  en: This array holds integers, so whatever is stored in it loses its decimals.
  fr: "Ce tableau contient des entiers : tout nombre qu’on y range perd ses décimales."
fix.sign.lost:
  en: A new value is computed here, but it never reaches the variable that the loop goes on with.
  fr: Une nouvelle valeur est calculée ici, mais elle n’arrive jamais dans la variable dont la boucle se sert ensuite.
fix.sign.never-reset:
  en: This total starts only once, so each turn of the loop adds to that of the turn before.
  fr: "Ce total n’est initialisé qu’une fois : chaque tour de boucle s’ajoute au précédent."
fix.sign.once:
  en: This is computed once, before the loop changes what it depends on.
  fr: Ce calcul n’est fait qu’une fois, avant que la boucle ne modifie ce dont il dépend.
fix.sign.operator:
  en: "In Python, `//` drops the decimals of a division, and `^` is not a power."
  fr: "En Python, `//` supprime les décimales d’une division, et `^` n’est pas une puissance."
fix.sign.order:
  en: These names are not in the same order as in the function that is called.
  fr: Ces noms ne sont pas dans le même ordre que dans la fonction appelée.
fix.sign.overwritten:
  en: Each turn of the loop replaces this value, and only the last one is used.
  fr: Chaque tour de boucle remplace cette valeur, et seule la dernière sert ensuite.
fix.sign.pasted:
  en: This formula is the same as on the line before.
  fr: Cette formule est la même qu’à la ligne précédente.
fix.sign.same:
  en: This line is in a loop that it does not depend on, so it is repeated. Check the indentation.
  fr: Cette ligne est répétée par une boucle dont elle ne dépend pas. Vérifiez l’indentation.
fix.sign.shadowed:
  en: This loop takes the variable of a loop around it.
  fr: Cette boucle reprend la variable d’une boucle qui la contient.
fix.sign.shared:
  en: This makes one list held several times, and not several lists.
  fr: Cette ligne crée une seule liste, présente plusieurs fois, et non plusieurs listes.
fix.sign.shared-data:
  en: These are the data's own rows and not copies, so changing them changes the data.
  fr: "Ce sont les lignes mêmes des données, et non des copies : les modifier modifie les données."
fix.sign.stale:
  en: The loop changes this variable only sometimes, and never sets it back, so it keeps an earlier value.
  fr: "La boucle ne modifie cette variable que dans certains cas, sans jamais la réinitialiser : elle garde une ancienne valeur."
fix.sign.start:
  en: This total or this list does not start empty.
  fr: Ce total ne part pas de zéro, ou cette liste n’est pas vide au départ.
fix.sign.too-often:
  en: This total starts again at each of its terms.
  fr: Ce total est réinitialisé à chacun de ses termes.
fix.then:
  en: "We mended the syntax and ran the script. {message}"
  fr: "Nous avons corrigé la syntaxe, puis exécuté le script. {message}"
fix.doubt:
  en: "Once that is mended, one question remains for your instructor. {message}"
  fr: "Une fois ce point corrigé, il restera une question à trancher par votre enseignant. {message}"
fix.credit.line:
  en: As this is a single slip, you keep {percent}% of the points for this criterion.
  fr: Comme il s’agit d’une simple étourderie, vous gardez {percent} % des points de ce critère.
fix.credit.syntax:
  en: We graded the script with its syntax mended, and you keep {percent}% of the points that it then earns.
  fr: Nous avons noté le script après en avoir corrigé la syntaxe ; vous gardez {percent} % des points ainsi obtenus.

# What to look at, by the kind of edit. None says what to write.
fix.kind.arithmetic: {en: look at the signs and operators of the calculation, fr: revoyez les signes et les opérateurs du calcul}
fix.kind.assignment: {en: "`==` compares, and stores nothing", fr: "`==` compare, mais ne modifie aucune variable"}
fix.kind.borrowed: {en: a step is wrong or missing here, fr: une étape est fausse ou manque à cet endroit}
fix.kind.bound: {en: something is off by one, fr: cherchez un décalage d’une unité}
fix.kind.brackets: {en: look at the brackets, fr: revoyez les parenthèses et les crochets}
fix.kind.call: {en: look at which function or method is called and with what, fr: revoyez la fonction ou la méthode appelée et ses arguments}
fix.kind.colon: {en: look at how the line ends, fr: regardez comment se termine la ligne}
fix.kind.comma: {en: look at what separates the items, fr: regardez ce qui sépare les éléments}
fix.kind.comparison: {en: look at the comparison, fr: revoyez la comparaison}
fix.kind.condition: {en: look at each part of the condition, fr: revoyez chaque partie de la condition}
fix.kind.copy: {en: this makes a second name for the same data and not a copy, fr: "cette ligne donne un second nom aux mêmes données, sans les copier"}
fix.kind.early: {en: this can end the loop before it has seen every item, fr: cette instruction peut arrêter la boucle avant qu’elle ait vu tous les éléments}
fix.kind.empty: {en: think of the case where there is no item, fr: pensez au cas où il n’y a aucun élément}
fix.kind.exit: {en: look at when the loop should stop or go on, fr: demandez-vous quand la boucle doit s’arrêter ou continuer}
fix.kind.extra: {en: ask yourself whether this should be there at all, fr: demandez-vous si cette instruction a sa place ici}
fix.kind.extreme: {en: this starting value can win the first comparison, fr: cette valeur de départ peut fausser la première comparaison}
fix.kind.factor: {en: a factor is missing from the product, fr: il manque un facteur dans le produit}
fix.kind.import: {en: a module is used here without having been imported, fr: un module est utilisé ici sans avoir été importé}
fix.kind.in-place: {en: "this method changes its object and returns `None`", fr: "cette méthode modifie son objet et renvoie `None`"}
fix.kind.indentation: {en: look at the indentation, fr: revoyez l’indentation}
fix.kind.index: {en: look at the indices and at which item they reach, fr: revoyez les indices et l’élément qu’ils désignent}
fix.kind.keyword: {en: look at the keyword that opens the line, fr: revoyez le mot-clé qui ouvre la ligne}
fix.kind.logic: {en: "look at the logic of the test (`and`, `or`, `not`)", fr: "revoyez la logique du test (`and`, `or`, `not`)"}
fix.kind.loop: {en: look at what the loop goes through, fr: regardez ce que parcourt la boucle}
fix.kind.misplaced: {en: this statement does not run at the right moment, fr: cette instruction n’est pas exécutée au bon moment}
fix.kind.name: {en: look at the names that are used, fr: vérifiez les noms employés}
fix.kind.number: {en: look at the number, fr: revoyez le nombre écrit sur cette ligne}
fix.kind.order: {en: two things are in the wrong order, fr: deux termes sont dans le mauvais ordre}
fix.kind.print: {en: printing a value does not return it, fr: afficher une valeur n’est pas la renvoyer}
fix.kind.quote: {en: look at the quotes and apostrophes, fr: revoyez les guillemets et les apostrophes}
fix.kind.range: {en: the index can get past the last item, fr: l’indice peut dépasser le dernier élément}
fix.kind.reset: {en: this is done once and should be done at each turn of a loop, fr: cette instruction n’est exécutée qu’une fois alors qu’il la faut à chaque tour d’une boucle}
fix.kind.result: {en: look at what is returned, fr: revoyez la valeur renvoyée}
fix.kind.return: {en: "the function can get past this point without a `return`", fr: "la fonction peut dépasser ce point sans rencontrer de `return`"}
fix.kind.set: {en: a set does not keep the order of its items, fr: un ensemble ne conserve pas l’ordre de ses éléments}
fix.kind.shadowed: {en: the variable of this loop needs a name of its own, fr: la variable de cette boucle doit avoir un nom bien à elle}
fix.kind.sign: {en: this difference can be negative, fr: cette différence peut être négative}
fix.kind.start: {en: a variable needs its starting value just before this loop, fr: une variable doit recevoir sa valeur de départ juste avant cette boucle}
fix.kind.step: {en: nothing here moves the loop on towards its end, fr: rien ici ne fait avancer la boucle vers sa fin}
fix.kind.symbol: {en: a character does not belong here, fr: un caractère n’a pas sa place ici}
fix.kind.type: {en: look at the type of the value, fr: vérifiez le type de la valeur}
fix.kind.unused: {en: a value is computed and then lost, fr: une valeur est calculée puis perdue}
fix.kind.update: {en: another variable should be brought up to date here, fr: une autre variable devrait être mise à jour ici}
fix.kind.value: {en: look at the value, fr: revoyez la valeur}
fix.kind.zero: {en: think of the case where an argument is zero, fr: pensez au cas où un argument vaut zéro}
