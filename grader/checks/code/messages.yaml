code.pass:
  en: Your code follows the rules of the exercise.
  fr: Votre code respecte les consignes de l’exercice.
code.uses:
  en: Line {line} uses {what}, which this exercise does not allow.
  fr: La ligne {line} utilise {what}, ce que cet exercice n’autorise pas.
code.may-use:
  en: Line {line} may lead to a use of {what}, which this exercise does not allow. Your instructor will check.
  fr: La ligne {line} conduit peut-être à utiliser {what}, ce que cet exercice n’autorise pas. Votre enseignant vérifiera.
code.hidden:
  en: What line {line} uses is only known when the program runs. Your instructor will check that it is allowed.
  fr: Ce qu’utilise la ligne {line} n’est connu qu’à l’exécution. Votre enseignant vérifiera que c’est autorisé.
code.lacks:
  en: This exercise asks you to use {what}, and your code does not.
  fr: Cet exercice demande d’utiliser {what}, et votre code ne le fait pas.
code.lacks-in:
  en: This exercise asks that `{name}` use {what}, and it does not.
  fr: Cet exercice demande que `{name}` utilise {what}, et ce n’est pas le cas.
code.pretence:
  en: This exercise asks you to use {what}. Line {line} does, but that seems to play no part in the result. Your instructor will check.
  fr: Cet exercice demande d’utiliser {what}. C’est le cas ligne {line}, mais cela ne semble jouer aucun rôle dans le résultat. Votre enseignant vérifiera.
code.unwritten:
  en: The code to which these rules apply is not written yet.
  fr: Le code auquel s’appliquent ces consignes n’est pas encore écrit.
code.syntax:
  en: "Python cannot read line {line} of `{file}`, so the rules cannot be checked: {problem}."
  fr: "Python n’arrive pas à lire la ligne {line} de `{file}`, ce qui empêche de vérifier les consignes : {problem}."
code.too-deep:
  en: This code is too deeply nested to be checked automatically. Your instructor will read it.
  fr: Ce code est trop imbriqué pour être vérifié automatiquement. Votre enseignant le lira.
code.form.forbid:
  en: "Not allowed: {forbid}."
  fr: "À ne pas utiliser : {forbid}."
code.form.require:
  en: Use {require}.
  fr: Utilisez {require}.
code.form.both:
  en: "Use {require}. Not allowed: {forbid}."
  fr: "Utilisez {require}. À ne pas utiliser : {forbid}."
code.form.within:
  en: "{rules} This applies to {names}, and to whatever is called from there."
  fr: "{rules} Cela vaut pour {names}, et pour tout ce qui y est appelé."
code.name: {en: "`{name}`", fr: "`{name}`"}
code.what.loops: {en: a loop, fr: une boucle}
code.what.for: {en: a `for` loop, fr: une boucle `for`}
code.what.while: {en: a `while` loop, fr: une boucle `while`}
code.what.comprehensions: {en: a comprehension, fr: une compréhension}
code.what.recursion: {en: recursion, fr: la récursivité}
code.spec.misspelt:
  en: "`{name}` is not among the exercise's functions. Did you mean `{known}`?"
  fr: "`{name}` n’est pas une fonction de l’exercice. Vouliez-vous écrire `{known}` ?"
