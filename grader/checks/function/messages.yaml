function.pass:
  en: "Right on {count} {count:example|examples}."
  fr: "Résultat juste sur {count} {count:exemple|exemples}."
function.no-program:
  en: "No program was found, or it is still the starter file. Name your script `{file}`."
  fr: "Aucun programme trouvé, ou le fichier de départ est resté tel quel. Nommez votre script `{file}`."
function.syntax:
  en: "Python cannot read line {line} of `{file}`: {problem}."
  fr: "Python n’arrive pas à lire la ligne {line} de `{file}` : {problem}."
function.missing:
  en: "`{file}` has no function `{wanted}` yet. Write it under that name, outside any other block."
  fr: "`{file}` n’a pas encore de fonction `{wanted}`. Écrivez-la sous ce nom, hors de tout autre bloc."
function.missing-class:
  en: "`{file}` has no class `{wanted}` yet. Write it under that name, outside any other block."
  fr: "`{file}` n’a pas encore de classe `{wanted}`. Écrivez-la sous ce nom, hors de tout autre bloc."
function.stub:
  en: "`{wanted}` is not written yet: its body does nothing."
  fr: "`{wanted}` n’est pas encore écrite : son corps ne fait rien."
function.unfinished:
  en: "`{wanted}` is not finished: it still raises `NotImplementedError`."
  fr: "`{wanted}` n’est pas terminée : elle lève encore `NotImplementedError`."
function.unfit:
  en: "Your `{own}` cannot be called as `{wanted}`. Give it these parameters, in this order."
  fr: "Votre fonction `{own}` ne peut pas être appelée comme `{wanted}`. Donnez-lui ces paramètres, dans cet ordre."
function.renamed:
  en: "Your `{own}` was taken for `{wanted}`. Give it that name."
  fr: "Votre définition de `{own}` a été prise pour `{wanted}`. Donnez-lui ce nom."
function.reordered:
  en: "The parameters were matched by name. The published order is `{wanted}`."
  fr: "Les paramètres ont été reconnus à leur nom. L’ordre demandé est `{wanted}`."
function.swapped:
  en: "`{first}` and `{second}` seem to be swapped: the order is `{wanted}`."
  fr: "`{first}` et `{second}` semblent inversés : l’ordre est `{wanted}`."
function.remembers:
  en: >-
    On its own this example passes, so the result depends on earlier calls. Look for a global
    variable, or a list as a default value.
  fr: >-
    Exécuté seul, cet exemple réussit : le résultat dépend donc des appels précédents. Cherchez une variable
    globale, ou une liste donnée comme valeur par défaut.

function.loading:
  en: "The script cannot be loaded. {problem}"
  fr: "Le script ne peut pas être chargé. {problem}"
function.loading.review:
  en: "The script cannot be loaded. {problem} With that part left out the functions pass, so your instructor will decide."
  fr: "Le script ne peut pas être chargé. {problem} Sans cette partie, les fonctions sont justes : votre enseignant tranchera."
function.cut:
  en: "Code outside the functions was cut short, which costs nothing by itself. {problem}"
  fr: "Du code hors des fonctions a été interrompu, ce qui ne coûte rien en soi. {problem}"
function.trouble.raised:
  en: "Python stops with `{error}: {text}`."
  fr: "Python s’arrête sur l’erreur `{error}: {text}`."
function.trouble.quoted:
  en: "Python stops with `{quoted}`."
  fr: "Python s’arrête sur l’erreur `{quoted}`."
function.trouble.steps:
  en: "It timed out: it took more steps than allowed. Either a loop never ends, or the method is too slow."
  fr: "Temps dépassé : le calcul demande trop d’étapes. Une boucle ne se termine pas, ou la méthode est trop lente."
function.trouble.cpu:
  en: It timed out in a single computation.
  fr: "Temps dépassé : un seul calcul prend trop longtemps."
function.trouble.wall:
  en: It timed out while waiting for something.
  fr: "Temps dépassé : le programme est resté en attente."
function.trouble.input:
  en: "It calls `input()`. A function gets its data from its parameters."
  fr: "La fonction appelle `input()`, alors que ses données sont dans ses paramètres."
function.trouble.memory:
  en: It used more memory than allowed.
  fr: Le programme utilise trop de mémoire.
function.trouble.output:
  en: It wrote more than allowed.
  fr: Le programme écrit trop de données.
function.trouble.exit:
  en: It ended Python abruptly.
  fr: Python s’est arrêté brutalement.
function.trouble.protocol:
  en: It disturbed the recording of its results.
  fr: L’enregistrement des résultats a été perturbé.

function.failed:
  en: "{on} {problem}"
  fr: "{on} {problem}"
function.doubt:
  en: "{problem} Your instructor will decide."
  fr: "{problem} Votre enseignant décidera."
function.doubt.rounding:
  en: The result of the example shown depends on rounding errors, or on how a tie is broken, so right programs may differ.
  fr: "Le résultat de l’exemple donné dépend des erreurs d’arrondi, ou du choix fait en cas d’égalité : deux programmes justes peuvent différer."
function.doubt.slow:
  en: The result of the example shown is right, but it takes more than {steps} steps. A quicker method may have been expected.
  fr: Le résultat de l’exemple donné est juste, mais demande plus de {steps} étapes. Une méthode plus rapide était peut-être attendue.
function.doubt.decimals:
  en: The numbers printed are right, with fewer decimals than expected.
  fr: Les nombres affichés sont justes, avec moins de décimales qu’attendu.
function.doubt.more-numbers:
  en: The expected numbers are printed, among others that may be only part of the sentence.
  fr: Les nombres attendus sont affichés, parmi d’autres qui ne sont peut-être là que pour la phrase.
function.doubt.order:
  en: The result has the right items in another order, and the statement seems to ask for none.
  fr: Le résultat contient les bons éléments dans un autre ordre, et l’énoncé ne semble pas en imposer.
function.doubt.dict-order:
  en: The output is right, but a dictionary is printed in another order.
  fr: L’affichage est juste, mais un dictionnaire y figure dans un autre ordre.
function.doubt.same-item:
  en: "The result has the right contents, but several of its items are one and the same object, as in `[[0] * 3] * 2`. Changing one would change them all."
  fr: "Le contenu du résultat est juste, mais plusieurs de ses éléments sont un seul et même objet, comme dans `[[0] * 3] * 2`. En modifier un les modifierait tous."
function.doubt.same-argument:
  en: The result has the right contents, but is not a full copy. Changing it could change the argument.
  fr: Le contenu du résultat est juste, mais ce n’est pas une copie complète. Le modifier pourrait modifier l’argument.
function.doubt.arguments:
  en: The result is right, but the arguments are not changed as the statement seems to ask. Their list is shown, after the call.
  fr: Le résultat est juste, mais les arguments ne sont pas modifiés comme l’énoncé semble le demander. Leur liste est donnée, après l’appel.
function.both:
  en: "{first} {second}"
  fr: "{first} {second}"
function.on-call:
  en: "`{call}` fails."
  fr: "`{call}` échoue."
function.on-example:
  en: "`{name}` fails on the example shown."
  fr: "`{name}` échoue sur l’exemple donné."
function.on-program:
  en: "`{program}` fails at its last step."
  fr: "`{program}` échoue à sa dernière étape."
function.on-line:
  en: "`{line}` fails at the end of the program shown."
  fr: "`{line}` échoue à la fin du programme donné."
function.program:
  en: Program to paste under your class
  fr: Programme à coller sous votre classe
function.on-input:
  en: The script fails on the input shown.
  fr: Le script échoue sur l’entrée donnée.
function.calls:
  en: "{count:Call|Calls} to paste under your functions"
  fr: "{count:Appel|Appels} à coller sous vos fonctions"
function.input: {en: Input, fr: Entrée}
function.printed: {en: What it printed, fr: Ce qui a été affiché}
function.prints:
  en: "It prints, but returns nothing. Give the result with `return`."
  fr: "La fonction affiche quelque chose, mais ne renvoie rien. Renvoyez le résultat avec `return`."
function.must-print:
  en: "It prints nothing. Show the result with `print`."
  fr: "La fonction n’affiche rien. Affichez le résultat avec `print`."
function.no-result:
  en: "It returns nothing. Give the result with `return`."
  fr: "La fonction ne renvoie rien. Renvoyez le résultat avec `return`."
function.untrue:
  en: The property does not hold there.
  fr: La propriété demandée n’est pas vérifiée.
function.malformed:
  en: The result does not have the form that the statement asks for.
  fr: Le résultat n’a pas la forme que demande l’énoncé.
function.must-raise:
  en: "It raises no error where it should raise `{name}`."
  fr: "Aucune exception n’est levée, alors qu’il faut lever `{name}`."
function.other-error:
  en: "It should raise `{name}` there."
  fr: "Il faut lever `{name}` dans ce cas."
function.message:
  en: "The message of the `{name}` is `{actual}` instead of `{expected}`."
  fr: "Le message de l’exception `{name}` est `{actual}` au lieu de `{expected}`."
function.type:
  en: "The result is of type `{actual}`, and must be of type `{required}`."
  fr: "Le résultat est de type `{actual}`, alors qu’il doit être de type `{required}`."
function.type-lazy:
  en: "The result is of type `{actual}`, and must be of type `{required}`. Give its items one by one, with `yield`."
  fr: "Le résultat est de type `{actual}`, alors qu’il doit être de type `{required}`. Produisez ses éléments un à un, avec `yield`."
function.type-inside:
  en: "The result holds `{value}`, of type `{actual}`, and must be of type `{required}`."
  fr: "Le résultat contient `{value}`, de type `{actual}`, alors qu’il doit être de type `{required}`."
function.distribution:
  en: "In {count} calls, `{event}` is true {actual} {actual:time|times}, against about {expected} for a right function."
  fr: "Sur {count} appels, `{event}` est vrai {actual} fois, contre environ {expected} pour une fonction juste."
function.not-written:
  en: "Nothing was written in `{file}`. Use the path that the function is given, and close the file."
  fr: "Rien n’a été écrit dans `{file}`. Utilisez le chemin que reçoit la fonction, et fermez le fichier."
function.changed:
  en: It changes an argument, which its caller may still need. Work on a copy.
  fr: La fonction modifie un argument, dont l’appelant peut encore avoir besoin. Travaillez sur une copie.
function.unchanged:
  en: It leaves its arguments as they were, and should change them in place.
  fr: La fonction laisse ses arguments intacts, alors qu’elle doit les modifier sur place.
function.in-place:
  en: The list of its arguments was compared after the call.
  fr: La comparaison porte sur la liste de ses arguments, après l’appel.
function.not-numbers:
  en: The result should be a list or a dictionary of numbers, and not be empty.
  fr: Le résultat doit être une liste ou un dictionnaire de nombres, et ne pas être vide.
function.not-share:
  en: "It gives `{value}`, which is not between 0 and 1."
  fr: "On obtient `{value}`, qui n’est pas compris entre 0 et 1."
function.sum:
  en: "The values add up to `{total}` instead of 1."
  fr: "La somme des valeurs vaut `{total}` au lieu de 1."
function.rises:
  en: "At `[{index}]` the value rises from `{before}` to `{after}`."
  fr: "À l’indice {index}, la valeur monte de `{before}` à `{after}`."

function.silent:
  en: It prints nothing, or waits for more lines than it is given.
  fr: Le script n’affiche rien, ou attend plus de lignes qu’il n’en reçoit.
function.line:
  en: "Line {line} of its output is `{actual}` instead of `{expected}`."
  fr: "La ligne {line} de l’affichage est `{actual}` au lieu de `{expected}`."
function.line-lacking:
  en: "Its output ends before the line `{expected}`."
  fr: "L’affichage s’arrête avant la ligne `{expected}`."
function.line-extra:
  en: "Its output should end before line {line}, `{actual}`."
  fr: "L’affichage devrait s’arrêter avant la ligne {line}, `{actual}`."
function.numbers:
  en: "The numbers that it prints are `{actual}` instead of `{expected}`."
  fr: "Les nombres affichés sont `{actual}` au lieu de `{expected}`."
function.form.text:
  en: "All that the script prints is compared, but not the prompts of `input()`."
  fr: "Tout ce que le script affiche est comparé, sauf les invites de `input()`."
function.form.last-line:
  en: The last line that the script prints is compared.
  fr: La dernière ligne que le script affiche est comparée.
function.form.numbers:
  en: The numbers that the script prints are compared, and the words around them are free.
  fr: Les nombres que le script affiche sont comparés ; les mots qui les entourent sont libres.
function.form.ignoring:
  en: "{compared} Ignored: {ignored}."
  fr: "{compared} On ignore {ignored}."
function.form.case: {en: case, fr: la casse}
function.form.spaces: {en: spacing, fr: l’espacement}
function.form.order: {en: order, fr: l’ordre}

function.model:
  en: The reference program passes.
  fr: Le programme de référence remplit ce critère.
function.listing: {en: "{file}", fr: "{file}"}
function.study.waiting:
  en: Your instructor will read this study.
  fr: Votre enseignant lira cette étude.
function.study.no-text:
  en: "Nothing is written under `{key}` in `{file}`. Your instructor will look for the study in your script."
  fr: "Rien n’est écrit sous `{key}` dans `{file}`. Votre enseignant cherchera l’étude dans votre script."
function.study.no-curves:
  en: "The curves could not be drawn. {problem}"
  fr: "Les courbes n’ont pas pu être tracées. {problem}"
function.study.form:
  en: "A few sentences in `{file}`. The curves are drawn with your functions."
  fr: "Quelques phrases dans `{file}`. Les courbes sont tracées avec vos fonctions."
function.study.model:
  en: It is marked by reading it beside the student's own curves.
  fr: Cette étude se note à la lecture, au vu des courbes obtenues.

function.spec.which:
  en: "say which function this criterion is about, with `function:` and one of {known}."
  fr: "indiquez la fonction que vise ce critère, avec `function:` suivi de l’une de {known}."
function.spec.arguments:
  en: "the arguments of `{name}` are {known}. Use these names, and give them all in each case."
  fr: "les arguments de `{name}` sont {known}. Employez ces noms, et donnez-les tous dans chaque cas."
function.spec.no-mistake:
  en: "this exercise has no mistake `{id}`. Correct the id, or add it under `mistakes`."
  fr: "cet exercice n’a pas d’erreur `{id}`. Corrigez l’identifiant, ou ajoutez-la sous `mistakes`."
function.spec.no-shape:
  en: "`{name}` has no shape. Give it one, such as `int(0, 9)`, or give the criterion `inputs` or `cases`."
  fr: "`{name}` n’a pas de forme. Donnez-lui-en une, comme `int(0, 9)`, ou donnez au critère `inputs` ou `cases`."
function.spec.variant:
  en: "this variant must be a dictionary of the functions that it replaces, with keys among {known}."
  fr: "cette variante doit être un dictionnaire des fonctions qu’elle remplace, de clés prises parmi {known}."
function.spec.no-script:
  en: "the course has no script `{file}`. Correct the name or add the file."
  fr: "le cours n’a pas de script `{file}`. Corrigez le nom ou ajoutez le fichier."
function.spec.no-reference:
  en: "this criterion has no `reference`, so nothing can be graded or proved with it. Add one."
  fr: "ce critère n’a pas de `reference` : il ne peut être ni noté ni vérifié. Ajoutez-en une."
function.spec.one-line:
  en: "one line has no order. Remove `order`, or compare the whole `text`."
  fr: "une seule ligne n’a pas d’ordre. Retirez `order`, ou comparez tout le texte avec `text`."
function.spec.parameter:
  en: "the property takes `{name}`, but its examples have only {known}. Rename the parameter."
  fr: "la propriété attend `{name}`, mais ses exemples n’ont que {known}. Renommez le paramètre."
function.spec.message:
  en: "`messages.yaml` has no `{id}`, or that message has a field which is not given here. Correct one of them."
  fr: "`messages.yaml` n’a pas de `{id}`, ou ce message a un champ qui n’est pas fourni ici. Corrigez l’un des deux."
function.spec.no-shape.cases:
  en: "`{name}` has no shape, so nothing can be drawn. Give it one, such as `int(0, 9)`, or try the cases alone with `examples: 0`."
  fr: "`{name}` n’a pas de forme : rien ne peut être tiré. Donnez-lui-en une, comme `int(0, 9)`, ou tenez-vous-en aux cas avec `examples: 0`."
function.spec.no-examples:
  en: "with `examples: 0` and no `cases`, nothing would be tried. List some `cases`, or remove this line."
  fr: "avec `examples: 0` et sans `cases`, rien ne serait essayé. Ajoutez des `cases`, ou retirez cette ligne."
function.spec.undrawn:
  en: "drawing an example stops with `{problem}`. Correct the strategy, or a bound that depends on another argument."
  fr: "le tirage d’un exemple s’arrête sur `{problem}`. Corrigez la stratégie, ou une borne qui dépend d’un autre argument."
function.spec.unsatisfiable:
  en: "no example can be drawn: a shape asks for more distinct items than there are, or a filter rejects everything."
  fr: "aucun exemple ne peut être tiré : une forme demande plus d’éléments distincts qu’il n’en existe, ou un filtre rejette tout."
function.spec.not-strategy:
  en: "`{name}` is not a Hypothesis strategy, nor a function that returns one. For a fixed list of inputs, use `cases`."
  fr: "`{name}` n’est ni une stratégie Hypothesis, ni une fonction qui en renvoie une. Pour une liste fixe d’entrées, utilisez `cases`."
function.spec.inputs:
  en: "the strategy gives `{value}`. It must give a dictionary of the arguments by name ({known}), or a tuple of them all."
  fr: "la stratégie donne `{value}`. Elle doit donner un dictionnaire des arguments par nom ({known}), ou un tuple qui les contient tous."
function.spec.which-class:
  en: "say which class this criterion is about, with `class:` and one of {known}."
  fr: "indiquez la classe que vise ce critère, avec `class:` suivi de l’une de {known}."
function.spec.no-method:
  en: "the class publishes no method `{name}`. It has {known}."
  fr: "la classe ne publie pas de méthode `{name}`. Elle a {known}."
function.spec.class-inputs:
  en: "a class takes no `inputs`. Give shapes to the arguments of its constructor and methods, or write `cases`."
  fr: "une classe ne prend pas d’`inputs`. Donnez des formes aux arguments de son constructeur et de ses méthodes, ou écrivez des `cases`."
function.spec.random:
  en: "`{name}` is `random`, so its results cannot match the reference's. Use `property: same-distribution`, or a property in Python."
  fr: "`{name}` est `random` : ses résultats ne peuvent pas être ceux de la référence. Utilisez `property: same-distribution`, ou une propriété en Python."
function.spec.no-raises:
  en: "`messages` compares the text of errors, but `{name}` lists none. Add `raises` to the function."
  fr: "`messages` compare le texte des erreurs, mais `{name}` n’en déclare aucune. Ajoutez `raises` à la fonction."
function.spec.place: {en: " ({file}, line {line})", fr: " ({file}, ligne {line})"}
function.spec.reference.raises:
  en: "on `{on}` the reference stops with `{problem}`{where}. Mend it, keep such inputs out of the examples, or list the error under `raises`."
  fr: "sur `{on}`, la référence s’arrête avec `{problem}`{where}. Corrigez-la, écartez ces entrées des exemples, ou déclarez l’erreur sous `raises`."
function.spec.reference.class:
  en: "on `{on}` the reference stops with `{problem}`{where}. Mend it, or list the error under `raises` to require it, or under the class's `avoids` to leave such operations out."
  fr: "sur `{on}`, la référence s’arrête avec `{problem}`{where}. Corrigez-la, ou déclarez l’erreur sous `raises` pour l’exiger, ou sous `avoids` dans la classe pour écarter ces opérations."
function.spec.reference.script:
  en: "on `{on}` the reference stops with `{problem}`{where}. Mend it, or keep such inputs out of the examples."
  fr: "sur `{on}`, la référence s’arrête avec `{problem}`{where}. Corrigez-la, ou écartez ces entrées des exemples."
function.spec.reference.slow:
  en: "on `{on}` the reference meets the limit of `{problem}`{where}. Use smaller inputs, or raise `steps` if that is the limit."
  fr: "sur `{on}`, la référence atteint la limite `{problem}`{where}. Prenez des entrées plus petites, ou augmentez `steps` si c’est la limite en cause."
function.spec.compare:
  en: "`compare` is a setting of `property: matches`"
  fr: "`compare` est un réglage de `property: matches`"
function.spec.reference.chance:
  en: "on `{on}` the reference gives other results when chance falls otherwise, so right programs would fail. For a function, use `property: same-distribution` or a property in Python; for a script or a class, `check: tests`."
  fr: "sur `{on}`, la référence donne d’autres résultats selon le hasard : des programmes corrects échoueraient. Pour une fonction, utilisez `property: same-distribution` ou une propriété en Python ; pour un script ou une classe, `check: tests`."
function.spec.reference.prints:
  en: "the reference prints and gives no result, so anything would pass. Set `compare: text`."
  fr: "la référence affiche quelque chose et ne donne aucun résultat : tout serait accepté. Indiquez `compare: text`."
function.spec.reference.no-numbers:
  en: "the reference prints no number, so anything would pass. Set `compare: text`."
  fr: "la référence n’affiche aucun nombre : tout serait accepté. Indiquez `compare: text`."
function.spec.reference.tiny:
  en: "no result of the reference is above {largest}, so any tiny number would pass. Set `scale` to the size below which a result is only a rounding error, such as `1.0e-30`, or to `0.001` if they all are."
  fr: "aucun résultat de la référence ne dépasse {largest} : tout nombre minuscule serait accepté. Indiquez sous `scale` la taille en dessous de laquelle un résultat n’est qu’une erreur d’arrondi, comme `1.0e-30`, ou `0.001` s’ils en sont tous."
function.spec.reference.set-order:
  en: "on `{on}` the reference's result depends on the order of a set, so right programs would fail. Sort the set, accept any order with `ignore: [order]`, or write a property."
  fr: "sur `{on}`, le résultat de la référence dépend de l’ordre d’un ensemble : des programmes corrects échoueraient. Triez l’ensemble, acceptez tout ordre avec `ignore: [order]`, ou écrivez une propriété."
function.spec.reference.opaque:
  en: "on `{on}` the reference gives `{value}`, which cannot be compared. Return plain data or a dataclass, set `yields` for an endless generator, or set `returns` to the class for a method that makes an object."
  fr: "sur `{on}`, la référence donne `{value}`, qui ne peut pas être comparé. Renvoyez des données simples ou une dataclass, indiquez `yields` pour un générateur sans fin, ou donnez la classe sous `returns` pour une méthode qui crée un objet."
function.spec.property.raises:
  en: "on `{on}` the check stops with `{problem}`{where}."
  fr: "sur `{on}`, la vérification s’arrête avec `{problem}`{where}."
function.spec.property.untrue:
  en: "the reference itself fails the property on `{on}`{where}. {problem}"
  fr: "la référence elle-même ne vérifie pas la propriété sur `{on}`{where}. {problem}"

function.verify.sensitive:
  en: "On {count} of them the result depends on rounding errors or on a tie, so a program that differs only there goes to review. To spare yourself that, set a larger `tolerance`, or say in the statement how to break ties."
  fr: "Sur {count} d’entre eux, le résultat dépend des erreurs d’arrondi ou d’une égalité : un programme qui ne diffère que là vous sera soumis. Pour l’éviter, augmentez `tolerance`, ou dites dans l’énoncé comment départager les ex æquo."
function.verify.boundaries:
  en: "{count} of them {count:was|were} found at a boundary."
  fr: "{count} d’entre eux {count:a été trouvé|ont été trouvés} à une frontière."
function.verify.killed:
  en: "No mutant survives this exercise, of {total} tried."
  fr: "Aucun mutant ne survit à cet exercice, sur {total} {total:essayé|essayés}."
function.verify.survivors:
  en: "{count} {count:mutant survives|mutants survive} this exercise, of {total} tried. Add a case for any that is wrong:"
  fr: "{count} {count:mutant survit|mutants survivent} à cet exercice, sur {total} {total:essayé|essayés}. Ajoutez un cas pour tout mutant faux :"
function.verify.edit:
  en: "\n- {file}, line {line}: `{new}` in place of `{old}`"
  fr: "\n- {file}, ligne {line} : `{new}` au lieu de `{old}`"
function.verify.if-true:
  en: "\n- {file}, line {line}: `{old}` is never true"
  fr: "\n- {file}, ligne {line} : `{old}` n’est jamais vrai"
function.verify.if-false:
  en: "\n- {file}, line {line}: `{old}` is never false"
  fr: "\n- {file}, ligne {line} : `{old}` n’est jamais faux"

function.steps: {en: "Your code on this example, step by step", fr: "Votre code sur cet exemple, pas à pas"}
function.steps.line: {en: Line, fr: Ligne}
function.steps.code: {en: Code, fr: Code}
function.steps.variables: {en: New values, fr: Nouvelles valeurs}
function.steps.returns: {en: "{changed}→ returns {value}", fr: "{changed}→ renvoie {value}"}
function.steps.no-return:
  en: On this example, the function ends after line {line} without meeting a `return`, so its result is `None`.
  fr: Sur cet exemple, la fonction se termine après la ligne {line} sans rencontrer de `return`. Elle renvoie donc `None`.
function.steps.one-turn:
  en: The loop on line {line} never makes a second turn, because every path through it meets a `return` or a `break`.
  fr: La boucle de la ligne {line} ne fait jamais de deuxième tour, car tous ses chemins mènent à un `return` ou à un `break`.
function.steps.resized:
  en: Line {line} changes the length of `{name}` while a loop goes through it, which can make the loop skip or repeat items.
  fr: La ligne {line} modifie la longueur de `{name}` pendant qu’une boucle en parcourt les éléments. La boucle risque d’en sauter ou d’en répéter.
function.steps.unused:
  en: The function never uses its parameter `{name}`.
  fr: La fonction n’utilise jamais son paramètre `{name}`.
