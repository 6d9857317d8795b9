watch.syntax:
  en: "Python cannot read this line: {problem}."
  fr: "Python n’arrive pas à lire cette ligne : {problem}."
watch.nothing-runs:
  en: The script has a syntax error, so none of it runs.
  fr: "Le script contient une erreur de syntaxe : rien ne s’exécute."
watch.crash:
  en: "Python stops here with `{error}: {text}`."
  fr: "Python s’arrête ici sur l’erreur `{error}: {text}`."
watch.stopped.cpu:
  en: The script timed out in a single computation, so its behaviour could not be judged.
  fr: "Le script a dépassé le temps imparti sur un seul calcul : son comportement n’a pas pu être jugé."
watch.stopped.wall:
  en: The script timed out twice while waiting for something, so its behaviour could not be judged.
  fr: "Le script a dépassé à deux reprises le temps imparti en restant en attente : son comportement n’a pas pu être jugé."
watch.stopped.memory:
  en: The script used more memory than allowed, so its behaviour could not be judged.
  fr: "Le script a dépassé la mémoire autorisée : son comportement n’a pas pu être jugé."
watch.stopped.output:
  en: The script wrote more than allowed, so its behaviour could not be judged.
  fr: "Le script a écrit trop de données : son comportement n’a pas pu être jugé."
watch.stopped.exit:
  en: The script ended Python abruptly, so its behaviour could not be judged.
  fr: "Le script a arrêté Python brutalement : son comportement n’a pas pu être jugé."
watch.stopped.protocol:
  en: The script disturbed the recording of its run, so its behaviour could not be judged.
  fr: "Le script a perturbé l’enregistrement de son exécution : son comportement n’a pas pu être jugé."

watch.unchecked:
  en: The script needs `{name}`, which is not available here, so this could not be checked. If it is a file of yours, send it too.
  fr: "Le script a besoin de `{name}`, qui n’est pas disponible ici : ce point n’a pas pu être vérifié. S’il s’agit d’un de vos fichiers, envoyez-le aussi."
watch.not-here:
  en: This could not be checked, because one line does not run here. {cause}
  fr: Ce point n’a pas pu être vérifié, car une ligne ne s’exécute pas ici. {cause}
watch.crashes-first:
  en: The script crashes before the algorithm has made a step.
  fr: Le script s’interrompt sur une erreur avant la première étape de l’algorithme.
watch.untried:
  en: The script crashes before it calls the function that holds its loop, and that function could not be called without it. Your instructor will decide.
  fr: Le script s’interrompt avant d’appeler la fonction qui contient sa boucle, et celle-ci n’a pas pu être appelée autrement. Votre enseignant en jugera.
watch.no-loop:
  en: "The script does not carry out the algorithm: nothing in it repeats a computation step by step."
  fr: "Le script n’applique pas l’algorithme : rien n’y répète un calcul étape par étape."
watch.not-found:
  en: The steps of the algorithm were not recognised, although some lines may compute them. Your instructor will decide.
  fr: Les étapes de l’algorithme n’ont pas été reconnues, bien que certaines lignes les calculent peut-être. Votre enseignant en jugera.
watch.after-wrong-step:
  en: This rests on the step, which is not the one asked for. Your instructor will decide.
  fr: Ce point dépend de l’étape, qui n’est pas celle demandée. Votre enseignant en jugera.
watch.one-step:
  en: The script does not repeat its computation. Your instructor will see whether it makes one right step.
  fr: Le script ne répète pas son calcul. Votre enseignant verra s’il fait une étape correcte.
watch.may-update: {en: This may be a step of the algorithm., fr: Ceci est peut-être une étape de l’algorithme.}
watch.loop: {en: This loop makes the iterations., fr: C’est cette boucle qui fait les itérations.}
watch.output: {en: What your script prints, fr: Ce qu’affiche votre script}

watch.steps.right:
  en: "Each step that was checked is right ({steps} in all)."
  fr: "Chaque étape vérifiée est correcte ({steps} en tout)."
watch.steps.wrong:
  en: "Step {number} goes from `{before}` to `{actual}`. It should reach `{expected}`."
  fr: "L’étape {number} mène de `{before}` à `{actual}`. Elle devrait donner `{expected}`."
watch.steps.wrong-with:
  en: "Step {number} goes from `{before}` to `{actual}`. With `{choices}`, it should reach `{expected}`, and no other choice explains your steps."
  fr: "L’étape {number} mène de `{before}` à `{actual}`. Avec `{choices}`, elle devrait donner `{expected}`, et aucun autre choix n’explique vos étapes."
watch.steps.restarted:
  en: "Your loop was run again from `{start}`. {seen}"
  fr: "Votre boucle a été relancée à partir de `{start}`. {seen}"
watch.steps.odd:
  en: "The steps are right from your start, but not from `{start}`. {seen} Your instructor will see whether the loop is at fault."
  fr: "Les étapes sont correctes depuis votre point de départ, mais pas depuis `{start}`. {seen} Votre enseignant verra si la boucle est en cause."
watch.steps.near:
  en: "{seen} The gap is small, so your instructor will see whether it comes from a mistake or an approximation."
  fr: "{seen} L’écart est faible : votre enseignant verra s’il vient d’une erreur ou d’une approximation."
watch.steps.varying:
  en: "Each step is right taken alone, but `{names}` changes from one to the next. The instructor will decide."
  fr: "Chaque étape est correcte prise seule, mais `{names}` change de l’une à l’autre. Votre enseignant en décidera."
watch.steps.shifted:
  en: The steps are right if they are counted from another term. Your instructor will see whether the start is right.
  fr: Les étapes sont correctes si on les compte à partir d’un autre terme. Votre enseignant verra si le départ est le bon.
watch.steps.here: {en: The step is computed here., fr: L’étape est calculée ici.}
watch.steps.uses: {en: The step uses what is computed here., fr: L’étape utilise ce qui est calculé ici.}
watch.table.step: {en: "Step {number}", fr: "Étape {number}"}
watch.table.name: {en: Your variable, fr: Votre variable}
watch.table.before: {en: Before, fr: Avant}
watch.table.expected: {en: Expected, fr: Attendu}
watch.table.yours: {en: Yours, fr: Obtenu}

watch.prints.right:
  en: The value asked for is printed at each iteration.
  fr: La valeur demandée est affichée à chaque itération.
watch.prints.silent:
  en: "Nothing is printed for the iterations. For yours, the values asked for are `{expected}`."
  fr: "Rien n’est affiché au fil des itérations. Dans votre cas, les valeurs demandées sont `{expected}`."
watch.prints.wrong:
  en: "The value asked for is not printed at each iteration. For your iterations, it is `{expected}`."
  fr: "La valeur demandée n’est pas affichée à chaque itération. Pour vos itérations, elle vaut `{expected}`."
watch.prints.other:
  en: "What is printed is another quantity. For your iterations, the one asked for is `{expected}`."
  fr: "Ce qui est affiché est une autre grandeur. Pour vos itérations, celle qui est demandée vaut `{expected}`."
watch.prints.unsure:
  en: "A number is printed at each iteration, but it is not `{expected}`. The wrong step may be the only cause, so your instructor will decide."
  fr: "Un nombre est affiché à chaque itération, mais ce n’est pas `{expected}`. L’erreur dans l’étape en est peut-être la seule cause : votre enseignant en jugera."
watch.prints.multiple:
  en: "What is printed is close to `{expected}`, or to that in another unit. Your instructor will decide."
  fr: "Ce qui est affiché est proche de `{expected}`, peut-être dans une autre unité. Votre enseignant décidera."
watch.prints.abridged:
  en: The values are printed together, and the library leaves some out. Your instructor will decide.
  fr: Les valeurs sont affichées ensemble, et la bibliothèque en omet une partie. Votre enseignant décidera.
watch.prints.other-run:
  en: Right iterations are printed, but they were not found in your variables. Your instructor will decide.
  fr: Des itérations correctes sont affichées, mais elles n’ont pas été retrouvées dans vos variables. Votre enseignant décidera.
watch.prints.here: {en: This line prints it., fr: C’est cette ligne qui l’affiche.}

watch.stops.right:
  en: "The loop ends once its values have settled, here after {turns} {turns:iteration|iterations}."
  fr: "La boucle s’arrête une fois ses valeurs stabilisées, ici après {turns} {turns:itération|itérations}."
watch.stops.slow:
  en: The loop ends when it is started with values that have settled. From your start it is slow, and was not followed to its end.
  fr: La boucle s’arrête quand on la lance avec des valeurs stabilisées. Depuis votre point de départ, elle est lente, et n’a pas été suivie jusqu’au bout.
watch.stops.capped:
  en: "The loop ends when it is started with values that have settled. From your start, it reaches its limit of {turns} iterations first."
  fr: "La boucle s’arrête quand on la lance avec des valeurs stabilisées. Depuis votre point de départ, elle atteint d’abord sa limite de {turns} itérations."
watch.stops.on-time:
  en: "The loop ends when it should, after {turns} {turns:iteration|iterations}."
  fr: "La boucle s’arrête au bon moment, après {turns} {turns:itération|itérations}."
watch.stops.early:
  en: "The loop ends after {turns} {turns:iteration|iterations}, at `{final}`, while its values are still changing."
  fr: "La boucle s’arrête après {turns} {turns:itération|itérations}, sur `{final}`, alors que ses valeurs changent encore."
watch.stops.at-rest:
  en: The loop ends at once, but it seems to start at the solution. Start further away to show it at work. Your instructor will decide.
  fr: La boucle s’arrête aussitôt, mais elle semble partir de la solution. Partez de plus loin pour la voir à l’œuvre. Votre enseignant en jugera.
watch.stops.at-once:
  en: The loop ends at once, before it has changed anything.
  fr: La boucle s’arrête aussitôt, avant d’avoir rien modifié.
watch.stops.crash:
  en: The loop does not end by a test, but by crashing.
  fr: La boucle ne s’arrête pas sur un test, mais sur une erreur.
watch.stops.no-turn:
  en: "The loop never runs: its test ends it at `{final}`, while the values are still changing."
  fr: "La boucle ne s’exécute jamais : son test l’arrête sur `{final}`, alors que les valeurs changent encore."
watch.stops.no-test:
  en: No loop of the script has a stopping test.
  fr: Aucune boucle du script n’a de test d’arrêt.
watch.stops.too-soon:
  en: "The loop ends too soon, after {turns} {turns:iteration|iterations}, at `{final}`."
  fr: "La boucle s’arrête trop tôt, après {turns} {turns:itération|itérations}, sur `{final}`."
watch.stops.one-short:
  en: "The loop ends at `{final}`, one step before the last. Your instructor will see whether that step is needed."
  fr: "La boucle s’arrête à `{final}`, une étape avant la dernière. Votre enseignant verra si cette étape est nécessaire."
watch.stops.computed:
  en: "The number of iterations, {turns}, seems to be computed in advance from a precision. Your instructor will decide."
  fr: "Le nombre d’itérations, {turns}, semble calculé d’avance à partir d’une précision. Votre enseignant décidera."
watch.stops.too-late:
  en: "The loop goes on too long: it should end after {due} {due:step|steps}."
  fr: "La boucle continue trop longtemps : elle devrait s’arrêter après {due} {due:étape|étapes}."
watch.stops.cap:
  en: "Only a fixed number of iterations, {cap}, ends the loop: it goes on even when its values no longer change."
  fr: "Seul un nombre fixe d’itérations, {cap}, arrête la boucle : elle continue même quand ses valeurs ne changent plus."
watch.stops.never:
  en: The loop does not end, even when its values no longer change.
  fr: La boucle ne s’arrête pas, même quand ses valeurs ne changent plus.
watch.stops.overruns:
  en: "The loop does not end. It should after {due} {due:step|steps}."
  fr: "La boucle ne s’arrête pas. Elle devrait le faire après {due} {due:étape|étapes}."
watch.stops.on-value:
  en: "The loop compares {threshold} with a quantity that is still {value} when nothing changes any more. It ends only because that happens to be smaller: test a change instead."
  fr: "La boucle compare {threshold} à une grandeur qui vaut encore {value} quand plus rien ne change. Elle ne s’arrête que parce que ce nombre se trouve être plus petit : testez plutôt une variation."
watch.stops.early-elsewhere:
  en: "The loop ends well from your start. From `{start}`, it ends at `{final}` while its values are still changing. Check its test."
  fr: "La boucle s’arrête bien depuis votre point de départ. Depuis `{start}`, elle s’arrête sur `{final}` alors que ses valeurs changent encore. Votre enseignant examinera son test d’arrêt."
watch.stops.diverges:
  en: The values run away instead of settling, so the stopping test could not be seen at work. Your instructor will decide.
  fr: "Les valeurs divergent au lieu de se stabiliser : le test d’arrêt n’a pas pu être vu à l’œuvre. Votre enseignant en jugera."
watch.stops.unknown:
  en: Running the loop did not show what ends it. Your instructor will decide.
  fr: L’exécution de la boucle n’a pas montré ce qui l’arrête. Votre enseignant en jugera.
watch.stops.here: {en: Check what ends this loop., fr: Vérifiez ce qui arrête cette boucle.}

watch.draws.right:
  en: The figure shows what is asked, for your final result.
  fr: La figure montre ce qui est demandé, pour votre résultat final.
watch.draws.nothing: {en: The script draws nothing., fr: Le script ne dessine rien.}
watch.draws.no-dots:
  en: "The figure lacks {count} {count:point|points} that it should show, such as `{first}`. All must be on one pair of axes, with the final values."
  fr: "Il manque à la figure {count} {count:point|points}, par exemple `{first}`. Tout doit être sur les mêmes axes, avec les valeurs finales."
watch.draws.no-curve:
  en: The axes that hold the points have no line.
  fr: Les axes qui portent les points n’ont aucune courbe.
watch.draws.wrong-curve:
  en: "The line drawn with the points is not that of your final result, `{final}`."
  fr: "La courbe tracée avec les points n’est pas celle de votre résultat final, `{final}`."
watch.draws.overflow:
  en: The final values are too large to be drawn, so your instructor will judge the figure.
  fr: "Les valeurs finales sont trop grandes pour être tracées : votre enseignant jugera la figure."
watch.draws.rescaled:
  en: The figure has the right shape, perhaps in other units or from another origin. Your instructor will decide.
  fr: La figure a la bonne forme, peut-être dans d’autres unités ou avec une autre origine. Votre enseignant décidera.
watch.draws.no-state:
  en: The script draws a figure, but not from steps that were recognised. Your instructor will look at it.
  fr: Le script trace une figure, mais les étapes dont elle provient n’ont pas été reconnues. Votre enseignant l’examinera.
watch.draws.here: {en: The figure is drawn here., fr: La figure est tracée ici.}
watch.figure: {en: Your figure, fr: Votre figure}
watch.figure.unreadable:
  en: The figure uses a kind of drawing that cannot be checked automatically. Your instructor will look at it.
  fr: La figure utilise un type de dessin qui ne peut pas être vérifié automatiquement. Votre enseignant l’examinera.
watch.figure.unreached:
  en: The script needs arguments or answers that could not be guessed, so its figure was not seen. Your instructor will look at it.
  fr: Le script attend des arguments ou des réponses qui n’ont pas pu être devinés, si bien que sa figure n’a pas été vue. Votre enseignant l’examinera.
watch.figure.uncalled:
  en: The script never calls its algorithm, so it draws no result as it stands. Your instructor will read its drawing code.
  fr: "Le script n’appelle jamais son algorithme : tel quel, il ne trace aucun résultat. Votre enseignant lira son code de dessin."
watch.figure.after-endless:
  en: The figure comes after a loop that does not end, so your instructor will decide.
  fr: "La figure vient après une boucle qui ne s’arrête pas : votre enseignant en jugera."

watch.model:
  en: This script passes every criterion. Students may name and arrange things as they like.
  fr: Ce script satisfait tous les critères. Les noms et l’organisation sont libres.
watch.model.code: {en: Model script, fr: Script modèle}

watch.spec.no-variant:
  en: "`{id}` must be one of this exercise's `mistakes`, and have a `variant`"
  fr: "`{id}` doit figurer parmi les `mistakes` de cet exercice, et avoir un `variant`"
watch.spec.no-mistake:
  en: "`{id}` is not one of this exercise's `mistakes`"
  fr: "`{id}` ne figure pas parmi les `mistakes` de cet exercice"
watch.spec.parameter:
  en: "`{function}` takes `{name}`, which nothing supplies. After the state, it may take {known}"
  fr: "`{function}` prend `{name}`, que rien ne fournit. Après l’état, elle peut prendre {known}"
watch.spec.step:
  en: "`{function}` must return a state shaped like the starts. From `{start}` it gives `{got}`"
  fr: "`{function}` doit renvoyer un état de la même forme que les `starts`. Depuis `{start}`, elle donne `{got}`"
watch.spec.hidden:
  en: "From each of the `starts`, `{id}` makes the same steps as the algorithm. Add a start from which they differ."
  fr: "Depuis chacun des `starts`, `{id}` fait les mêmes étapes que l’algorithme. Ajoutez un départ qui les distingue."
watch.spec.no-script:
  en: "the course has no module `{name}`"
  fr: "le cours n’a pas de module `{name}`"
watch.spec.unused:
  en: "`{script}` must import `{name}` with `from … import`, so that a mistake can be put in its place"
  fr: "`{script}` doit importer `{name}` par `from … import`, pour qu’une erreur puisse être mise à sa place"
