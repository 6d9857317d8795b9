variable.right:
  en: "`{name}` has the right value."
  fr: "`{name}` a la bonne valeur."
variable.absent:
  en: "The script leaves no variable named `{name}`."
  fr: "Le script ne définit aucune variable nommée `{name}`."
variable.renamed:
  en: "`{own}` was taken for `{name}`. Give it that name."
  fr: "La variable `{own}` a été prise pour `{name}`. Donnez-lui ce nom."
variable.wrong-value:
  en: "`{name}` is `{actual}`, where `{expected}` was expected."
  fr: "`{name}` vaut `{actual}`, au lieu de `{expected}`."
variable.wrong:
  en: "`{name}` is not as expected. {where}"
  fr: "`{name}` n’a pas la valeur attendue. {where}"
variable.near:
  en: "`{name}` comes close to the expected result, in another form or with other ties. {where}"
  fr: "`{name}` est proche du résultat attendu, sous une autre forme ou avec d’autres ex æquo. {where}"
variable.rows:
  en: "`{name}` has {actual} {actual:row|rows}, instead of {expected}."
  fr: "`{name}` a {actual} {actual:ligne|lignes}, au lieu de {expected}."
variable.yours:
  en: "Your `{name}`"
  fr: "Votre variable `{name}`"
variable.form:
  en: "Leave it in a variable named `{name}`."
  fr: "Placez le résultat dans une variable nommée `{name}`."
variable.spec.absent:
  en: "The reference leaves no variable `{name}` that can be compared: a number, a text, a collection, an array or a table of up to about 80,000 cells."
  fr: "La référence ne laisse aucune variable `{name}` comparable : un nombre, un texte, une collection, un tableau ou une table d’au plus 80 000 cases environ."
variable.tiny:
  en: "`{name}` holds `{actual}` where the model answer has `{expected}`. Both may be rounding errors. Your instructor will decide."
  fr: "`{name}` contient `{actual}`, contre `{expected}` dans le corrigé. Ce ne sont peut-être que deux erreurs d’arrondi. Votre enseignant décidera."
variable.verify.tiny:
  en: "The value is tiny, so any other tiny one goes to review. Set `scale: 0` if its digits count, as for a p-value, or `scale: 0.001` if it stands for zero."
  fr: "La valeur est minuscule : toute autre valeur minuscule vous sera soumise. Indiquez `scale: 0` si ses chiffres comptent, comme pour une valeur p, ou `scale: 0.001` si elle tient lieu de zéro."
variable.verify.value:
  en: "It expects `{value}`."
  fr: "La valeur attendue est `{value}`."
variable.verify.ordered:
  en: The order of the rows counts.
  fr: L’ordre des lignes compte.
variable.verify.unordered:
  en: The rows may be in any order.
  fr: L’ordre des lignes est libre.

script.typed:
  en: The result is right for the file that you were given, but it stays the same when the data change. Compute it from the file, rather than type it in.
  fr: Le résultat est juste pour le fichier fourni, mais il reste le même quand les données changent. Calculez-le à partir du fichier, au lieu de le recopier.
script.other-data:
  en: The result is right for the file that you were given, but not for another of the same form. Look for a count, a row number or a name that holds only for this file.
  fr: Le résultat est juste pour le fichier fourni, mais pas pour un autre de même forme. Cherchez un effectif, un numéro de ligne ou un nom qui ne vaut que pour ce fichier.
script.own-copy:
  en: "The result is right only with your own copy of `{file}`, which differs from the one that you were given. Your instructor will decide."
  fr: "Le résultat n’est juste qu’avec votre copie de `{file}`, qui diffère du fichier fourni. Votre enseignant tranchera."
script.own-data:
  en: "The result is right, but it does not come from the file that you were given. It may come from `{file}`, so your instructor will decide."
  fr: "Le résultat est juste, mais il ne vient pas du fichier fourni. Il vient peut-être de `{file}` : votre enseignant tranchera."
script.review:
  en: "Part of the script could not run here, so your instructor will decide. {problem}"
  fr: "Une partie du script n’a pas pu s’exécuter ici : votre enseignant tranchera. {problem}"
script.harmless:
  en: "An error elsewhere does not change this result. {problem}"
  fr: "Une erreur ailleurs ne change pas ce résultat. {problem}"
script.input:
  en: "It waits for an answer to `input()`, and nobody is at the keyboard."
  fr: "Le script attend une réponse à `input()`, or personne n’est au clavier."
script.here:
  en: It is last set here.
  fr: La dernière affectation est ici.
script.overwritten:
  en: "`{name}` is right at first, and is then given another value. Use another name for that one. Your instructor will decide."
  fr: "`{name}` est d’abord juste, puis reçoit une autre valeur. Donnez un autre nom à celle-ci. Votre enseignant décidera."
script.as-run:
  en: "As the script ran here: {verdict}"
  fr: "Tel que le script s’est exécuté ici : {verdict}"
script.chance:
  en: This result depends on chance, and is not the one that the model answer drew. Your instructor will decide.
  fr: Ce résultat dépend du hasard, et n’est pas celui que le corrigé a tiré. Votre enseignant décidera.
script.verify.chance:
  en: "The reference's result depends on chance, so right work would go to review. Fix a seed in it and in the statement, or set a `tolerance`."
  fr: "Le résultat de la référence dépend du hasard : un travail correct serait à revoir. Fixez une graine dans la référence et dans l’énoncé, ou indiquez une `tolerance`."
script.spec.stops:
  en: "The reference stops at its line {line}. {problem}"
  fr: "La référence s’arrête à sa ligne {line}. {problem}"
script.spec.not-given:
  en: "`{file}` is not among the exercise’s `files`. Name the file that is replaced, then the path of the other."
  fr: "`{file}` n’est pas dans les `files` de l’exercice. Nommez le fichier à remplacer, puis le chemin de l’autre."
script.spec.handed-out:
  en: "`{file}` is handed out with `files`, so it is no secret. Move it to a folder that is not listed there."
  fr: "`{file}` est distribué par `files` : il n’a rien de secret. Placez-le dans un dossier qui n’y figure pas."
script.verify.moves:
  en: A typed-in answer fails.
  fr: Une réponse recopiée échoue.
script.verify.fixed:
  en: "A typed-in answer passes. To prevent that, give `other_data` that change the result."
  fr: "Une réponse recopiée est acceptée. Pour l’éviter, donnez des `other_data` qui changent le résultat."
script.verify.same:
  en: "The result is the same on `other_data`, so a typed-in answer would pass. Change those data, or write `other_data: false` here."
  fr: "Le résultat est le même sur `other_data` : une réponse recopiée serait acceptée. Changez ces données, ou écrivez ici `other_data: false`."
