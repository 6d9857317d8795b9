lab.learn.right:
  en: Your training follows the rule at each of the {steps} steps checked, on {sets} of our data sets with {inputs} inputs.
  fr: Votre apprentissage suit la règle à chacune des {steps} étapes vérifiées, sur {sets} de nos jeux de données à {inputs} entrées.
lab.learn.right-and-wide:
  en: Your training follows the rule at each of the {steps} steps checked, on {sets} of our data sets with two inputs. Your script also learns with more inputs.
  fr: Votre apprentissage suit la règle à chacune des {steps} étapes vérifiées, sur {sets} de nos jeux de données à deux entrées. Votre script apprend aussi avec davantage d’entrées.
lab.learn.wide:
  en: Your training also takes four inputs.
  fr: Votre apprentissage accepte aussi quatre entrées.
lab.learn.here:
  en: This is the loop over the examples.
  fr: Voici la boucle sur les exemples.
lab.learn.output:
  en: This comparison decides on the output.
  fr: Cette comparaison décide de la sortie.
lab.learn.activation:
  en: The output depends on this line.
  fr: La sortie dépend de cette ligne.
lab.learn.uses:
  en: The correction depends on this line.
  fr: La correction dépend de cette ligne.
lab.learn.start:
  en: This line makes the array of weights.
  fr: Cette ligne crée le tableau des poids.
lab.learn.restart:
  en: This line changes the weights between two passes.
  fr: Cette ligne modifie les poids entre deux passes.
lab.learn.exit:
  en: This line ends the pass before its last example.
  fr: Cette ligne interrompt la passe avant son dernier exemple.
lab.learn.shuffles:
  en: This line shuffles the data.
  fr: Cette ligne mélange les données.
lab.learn.not-entered:
  en: The training loop is never entered, and its condition depends on this line.
  fr: Le script n’entre jamais dans la boucle d’apprentissage, dont la condition dépend de cette ligne.
lab.learn.ignored-argument:
  en: The training never uses its parameter `{parameter}`. It reads the global variable `{name}`, whatever it is given.
  fr: L’apprentissage n’utilise jamais son paramètre `{parameter}`. Il lit la variable globale `{name}`, quel que soit l’argument reçu.
lab.learn.ending:
  en: The end of the training depends on this line.
  fr: L’arrêt de l’apprentissage dépend de cette ligne.
lab.learn.correction:
  en: This line corrects the weights.
  fr: Cette ligne corrige les poids.
lab.learn.unseen:
  en: A training loop was found, but it could not be run on most of our data sets, so its rule was not checked.
  fr: "Une boucle d’apprentissage a été trouvée, mais elle n’a pas pu être exécutée sur la plupart de nos jeux de données : sa règle n’a pas été vérifiée."
lab.learn.no-zero:
  en: Every step seen follows the rule. The weights could not be started at zero, so the output for an activation of exactly 0 was not checked.
  fr: Chaque étape observée suit la règle. Les poids n’ayant pas pu partir de zéro, la sortie pour une activation nulle n’a pas été vérifiée.
lab.learn.odd:
  en: "{seen} This may be a mistake, or another way of writing the rule, such as rescaled inputs or examples drawn at random."
  fr: "{seen} C’est peut-être une erreur, ou bien une autre façon d’écrire la règle (entrées normalisées ou exemples tirés au hasard, par exemple)."
lab.learn.mixed:
  en: "One training loop is right and another is not, and it could not be told which is version 0. {seen}"
  fr: "Une boucle d’apprentissage est juste, une autre non, et il est impossible de dire laquelle est la version 0. {seen}"
lab.learn.unused-bias:
  en: Your script corrects the bias `{name}` as it should, but its outputs do not depend on it. The activation must add the bias to the weighted sum.
  fr: Votre script corrige bien le biais `{name}`, mais ses sorties n’en dépendent pas. L’activation doit ajouter le biais à la somme pondérée.
lab.learn.batch:
  en: The weights change only once in each pass. They must be corrected after each wrong example, before the next one is looked at.
  fr: Les poids ne changent qu’une fois par passe. Il faut les corriger après chaque exemple mal classé, avant de passer au suivant.
lab.learn.by-passes:
  en: The weights could be seen only between passes, and they are not those that the rule gives.
  fr: Les poids n’ont pu être observés qu’entre deux passes, et ce ne sont pas ceux que donne la règle.
lab.learn.from-zeros:
  en: Your passes follow the rule, except from weights that are all zero. The activation is then exactly 0, and the output must be 1.
  fr: Vos passes suivent la règle, sauf quand tous les poids sont nuls. L’activation vaut alors exactement 0, et la sortie doit valoir 1.
lab.learn.shuffle:
  en: Once the examples are shuffled, the training no longer finds weights that fit them. The inputs and the expected outputs must be shuffled together.
  fr: Une fois les exemples mélangés, l’apprentissage ne trouve plus de poids qui leur conviennent. Entrées et sorties attendues doivent être mélangées ensemble.
lab.learn.skips:
  en: Given {size} examples, each pass looks at only {turns}.
  fr: Sur {size} exemples, chaque passe n’en traite que {turns}.
lab.learn.spent:
  en: The first pass uses these examples up, so the next one finds none. Make a list of them.
  fr: La première passe épuise ces exemples, si bien que la suivante n’en trouve plus. Faites-en une liste.

lab.learn.own-crash:
  en: Your training follows the rule on our examples, but crashes on those that your script gives it.
  fr: Votre apprentissage suit la règle sur nos exemples, mais s’interrompt sur une erreur avec ceux que lui donne votre script.

lab.learn.crash:
  en: The training crashes before it has finished.
  fr: L’apprentissage s’interrompt sur une erreur avant d’avoir fini.
lab.learn.early:
  en: "On examples that a line can separate, the training ends after {passes} {passes:pass|passes} with examples still wrong (errors: {counts})."
  fr: "Sur des exemples qu’une droite peut séparer, l’apprentissage s’arrête après {passes} {passes:passe|passes}, alors que certains sont encore mal classés (erreurs par passe : {counts})."
lab.learn.only-v1:
  en: The corrections are right, but only a version 1 was found. {seen} Your instructor may accept this if your version 0 was changed into version 1.
  fr: Les corrections sont justes, mais seule une version 1 a été trouvée. {seen} Votre enseignant peut l’accepter si votre version 0 a été transformée en version 1.
lab.learn.endless:
  en: "The weights become right, yet the training goes on for ever (true errors: {counts})."
  fr: "Les poids finissent par bien classer tous les exemples, et pourtant l’apprentissage ne s’arrête pas (erreurs par passe : {counts})."
lab.learn.slow:
  en: Every step follows the rule, but no data set was solved in the passes allowed. The rate may fall too fast.
  fr: Chaque étape suit la règle, mais aucun jeu de données n’a été appris dans le nombre de passes accordé. Le pas décroît peut-être trop vite.
lab.learn.wide-unseen:
  en: The training is right with two inputs, but it could not be checked with four.
  fr: L’apprentissage est juste avec deux entrées, mais il n’a pas pu être vérifié avec quatre.
lab.learn.wide-crash:
  en: The training works with two inputs, but crashes on examples that have four.
  fr: L’apprentissage fonctionne avec deux entrées, mais s’interrompt sur une erreur quand les exemples en ont quatre.
lab.learn.still:
  en: Your weights never change, even on examples whose output is wrong. Check that the rate is not 0.
  fr: Vos poids ne changent jamais, même sur les exemples dont la sortie est fausse. Vérifiez que le pas n’est pas nul.
lab.learn.two-inputs:
  en: "Given examples with four inputs, the training learns two weights only: the third and fourth inputs are ignored."
  fr: "Avec des exemples à quatre entrées, l’apprentissage ne calcule que deux poids : la troisième et la quatrième entrée sont ignorées."

lab.fault.at-zero:
  en: With the weights `{before}` (bias first), the example `{x}` has an activation of exactly 0. The output must then be 1; your script acts as if it were 0.
  fr: Avec les poids `{before}` (biais en premier), l’exemple `{x}` a une activation exactement nulle. La sortie doit alors valoir 1 ; votre script agit comme si elle valait 0.
lab.fault.needless:
  en: The weights `{before}` (bias first) already give the expected output {y} on the example `{x}`, yet your script changes them to `{after}`.
  fr: Les poids `{before}` (biais en premier) donnent déjà la sortie attendue, {y}, sur l’exemple `{x}`. Pourtant, votre script les remplace par `{after}`.
lab.fault.missed:
  en: The weights `{before}` (bias first) do not give the expected output {y} on the example `{x}`, yet your script leaves them alone. They should become `{expected}`.
  fr: "Les poids `{before}` (biais en premier) ne donnent pas la sortie attendue, {y}, sur l’exemple `{x}`. Pourtant, votre script ne les corrige pas : ils devraient devenir `{expected}`."
lab.fault.move:
  en: On the example `{x}`, whose expected output is {y}, the weights `{before}` (bias first) should become `{expected}`. Yours become `{after}`.
  fr: Sur l’exemple `{x}`, dont la sortie attendue est {y}, les poids `{before}` (biais en premier) devraient devenir `{expected}`. Les vôtres deviennent `{after}`.
lab.fault.rate:
  en: On the example `{x}` the weights go from `{before}` to `{after}`, in the right direction but by a larger step than before.
  fr: Sur l’exemple `{x}`, les poids passent de `{before}` à `{after}`, dans la bonne direction mais d’un pas plus grand qu’auparavant.
lab.fault.jump:
  en: A pass ends with the weights `{before}` (bias first), but pass {number} starts from `{after}`. What was learnt must carry over.
  fr: Une passe se termine avec les poids `{before}` (biais en premier), mais la passe {number} repart de `{after}`. Ce qui a été appris doit être conservé.
lab.hint.bias:
  en: Only the bias is wrong. Its correction is the rate times `d`, taken away, with no input in it.
  fr: Seul le biais est faux. Il faut lui retirer le pas multiplié par `d`, sans faire intervenir aucune entrée.
lab.hint.weights:
  en: The correction of weight {j} must use input {j} of the example at hand. Check the indices and the sign on that line.
  fr: La correction du poids {j} doit utiliser l’entrée {j} de l’exemple en cours. Vérifiez les indices et le signe sur cette ligne.
lab.hint.integers:
  en: An array of integers drops the decimals of what is stored in it. Make the weights an array of floats, for example with `dtype=float`.
  fr: Un tableau d’entiers perd les décimales de ce que l’on y range. Créez les poids comme un tableau de flottants, par exemple avec `dtype=float`.
lab.hint.output:
  en: Work out this example's activation by hand, bias included, and compare it with the one that your script computes.
  fr: Calculez à la main l’activation de cet exemple, biais compris, et comparez-la à celle que calcule votre script.

lab.table.title: {en: That step in detail, fr: Cette étape en détail}
lab.table.name: {en: In your script, fr: Dans votre script}
lab.table.before: {en: Before, fr: Avant}
lab.table.expected: {en: Should become, fr: Devrait devenir}
lab.table.yours: {en: Becomes, fr: Devient}
lab.table.row: {en: "{role} `{name}`", fr: "{role} `{name}`"}
lab.table.bias: {en: Bias, fr: Biais}
lab.table.weight: {en: "Weight {j}", fr: "Poids {j}"}
lab.examples.title:
  en: "The examples, from the weights `{start}` (bias first)"
  fr: "Les exemples, à partir des poids `{start}` (biais en premier)"
lab.examples.inputs: {en: Inputs, fr: Entrées}
lab.examples.output: {en: Expected output, fr: Sortie attendue}
lab.plot.counts:
  en: Errors at each pass, on the same data and from the same weights
  fr: Erreurs à chaque passe, sur les mêmes données et à partir des mêmes poids
lab.plot.reference:
  en: If it went on
  fr: S’il continuait
lab.plot.true:
  en: True errors
  fr: Erreurs réelles
lab.plot.yours: {en: Your script, fr: Votre script}
lab.plot.pass: {en: Pass, fr: Passe}
lab.plot.errors: {en: Errors, fr: Erreurs}

lab.counts.right:
  en: The numbers that you print are the true errors of each pass.
  fr: Votre script affiche bien le nombre d’erreurs de chaque passe.
lab.counts.cumulative:
  en: "On one of our data sets your script prints {printed} in place of {true}: it adds the errors of each pass to those of the passes before."
  fr: "Sur l’un de nos jeux de données, votre script affiche {printed} au lieu de {true} : il ajoute les erreurs de chaque passe à celles des passes précédentes."
lab.counts.wrong:
  en: No line of your script prints the number of errors of each pass. On one of our data sets it should have printed {true}.
  fr: Aucune ligne de votre script n’affiche le nombre d’erreurs de chaque passe. Sur l’un de nos jeux de données, il aurait dû afficher {true}.
lab.counts.silent:
  en: Your training prints nothing. On one of our data sets it should have printed {true}.
  fr: Votre apprentissage n’affiche rien. Sur l’un de nos jeux de données, il aurait dû afficher {true}.
lab.counts.no-print:
  en: Your script prints nothing.
  fr: Votre script n’affiche rien.
lab.counts.unsure:
  en: Your script prints something close to the number of errors, such as a rate or only the last count. On one of our data sets, {true} was expected.
  fr: "Votre script affiche une grandeur proche du nombre d’erreurs : un taux, par exemple, ou seulement le dernier nombre. Sur l’un de nos jeux de données, il fallait afficher {true}."
lab.counts.unread:
  en: Your script prints numbers at each pass. Its outputs could not be followed, so these were not compared with its true errors.
  fr: Votre script affiche des nombres à chaque passe. Ses sorties n’ayant pas pu être suivies, ces nombres n’ont pas été comparés à ses erreurs réelles.
lab.counts.elsewhere:
  en: The number of errors is printed only with an option, or by a function, that the script never uses.
  fr: Le nombre d’erreurs ne s’affiche qu’avec une option ou une fonction que le script n’utilise jamais.
lab.counts.no-passes:
  en: The script prints a number of errors, but it has no training, and so no pass.
  fr: Le script affiche un nombre d’erreurs, mais il ne contient pas d’apprentissage, donc aucune passe.
lab.counts.here:
  en: This line prints the number.
  fr: Cette ligne affiche le nombre d’erreurs.
lab.counts.loop:
  en: Each turn of this loop should print its number of errors.
  fr: Chaque tour de cette boucle devrait afficher son nombre d’erreurs.

lab.stop.ends:
  en: Your version 1 ends by itself on XOR and on virginica against the rest.
  fr: Votre version 1 s’arrête d’elle-même sur le OU exclusif et sur virginica contre les autres.
lab.stop.ends-on-xor:
  en: Your version 1 ends by itself on XOR.
  fr: Votre version 1 s’arrête d’elle-même sur le OU exclusif.
lab.stop.threshold-and-cap:
  en: Your version 1 stops when what it measures falls under {threshold}, and has a limit of {limit} passes.
  fr: Votre version 1 s’arrête quand la grandeur qu’elle mesure passe sous {threshold}, et prévoit une limite de {limit} passes.
lab.stop.threshold-alone:
  en: "The training stops when its corrections fall under {threshold}, but on XOR they never do: it was still running after {passes} passes. Your instructor may accept this reading of the lab."
  fr: "L’apprentissage s’arrête quand ses corrections passent sous {threshold}, ce qui n’arrive pas sur le OU exclusif : il continuait encore après {passes} passes. Votre enseignant peut accepter cette lecture du sujet."
lab.stop.endless:
  en: "On XOR, your training is still running after {passes} passes (errors: {counts}). No other training in your script ends on it either."
  fr: "Sur le OU exclusif, votre apprentissage continue encore après {passes} passes (erreurs par passe : {counts}). Aucun autre apprentissage de votre script ne s’arrête sur ces données."
lab.stop.cancels:
  en: Your training ends as soon as the errors of a pass cancel out, +1 against -1, even with {errors} wrong examples in that pass. Count each wrong example as one error.
  fr: Votre apprentissage s’arrête dès que les écarts d’une passe se compensent (+1 et -1), même si {errors} exemples y sont mal classés. Chaque exemple mal classé doit compter pour une erreur.
lab.stop.capped:
  en: On data with no solution, only the limit of {passes} passes ends your training. Version 1 must notice by itself that it no longer improves.
  fr: Sur des données sans solution, seule la limite de {passes} passes met fin à votre apprentissage. La version 1 doit constater elle-même qu’elle ne progresse plus.
lab.stop.no-test:
  en: Every loop of your script makes a number of turns that is fixed beforehand. Version 1 must notice by itself that it no longer improves.
  fr: Chaque boucle de votre script fait un nombre de tours fixé à l’avance. La version 1 doit constater elle-même qu’elle ne progresse plus.
lab.stop.cap-or-patience:
  en: The training ends after {passes} passes on each data set with no solution. A fixed limit could not be told from a rule that waits for progress.
  fr: L’apprentissage s’arrête après {passes} passes sur chaque jeu de données sans solution. Il est impossible de dire si cet arrêt vient d’une limite fixe ou d’un test de progrès.
lab.stop.one-pass:
  en: Your training always ends after its first pass, even with {errors} {errors:error|errors} in it, so it never sees whether it improves.
  fr: "Votre apprentissage s’arrête toujours après sa première passe, même avec {errors} {errors:erreur|erreurs} : il ne peut donc pas savoir s’il progresse."
lab.stop.last-example:
  en: On our data sets your training ends as soon as the last example of a pass is right, even with {errors} {errors:error|errors} in that pass. Version 1 must end because it no longer improves.
  fr: Sur nos jeux de données, votre apprentissage se termine dès que le dernier exemple d’une passe est bien classé, même avec {errors} {errors:erreur|erreurs} dans cette passe. La version 1 doit s’arrêter parce qu’elle ne progresse plus.
lab.stop.early:
  en: On one of our data sets your training ends while its errors are still falling ({counts}) and its weights still moving.
  fr: Sur l’un de nos jeux de données, votre apprentissage s’arrête alors que le nombre d’erreurs baisse encore ({counts}) et que les poids changent toujours.
lab.stop.not-on-virginica:
  en: The training ends on XOR, but on virginica against the rest it had not ended after {passes}.
  fr: L’apprentissage s’arrête sur le OU exclusif, mais, sur virginica contre les autres, il continuait encore après {passes} passes.
lab.stop.tolerance:
  en: "The training ends on XOR after one pass, but not on data where many errors remain ({counts}). It seems to accept a few errors, rather than to notice that it no longer improves."
  fr: "L’apprentissage se termine sur le OU exclusif après une passe, mais pas sur des données où il reste beaucoup d’erreurs ({counts}). Il semble tolérer quelques erreurs, au lieu de constater qu’il ne progresse plus."
lab.stop.crash:
  en: "On XOR, the training crashes. {crash}"
  fr: "Sur le OU exclusif, l’apprentissage s’interrompt sur une erreur. {crash}"
lab.stop.unseen:
  en: This training loop could not be run on XOR, so its stopping rule was not checked.
  fr: "Cette boucle d’apprentissage n’a pas pu être exécutée sur le OU exclusif : sa règle d’arrêt n’a pas été vérifiée."
lab.stop.here:
  en: This loop decides when the training ends.
  fr: C’est cette boucle qui décide de la fin de l’apprentissage.
lab.stop.exit:
  en: This line leaves the loop at its first turn.
  fr: Cette ligne fait sortir de la boucle dès le premier tour.

lab.figure.here: {en: This line draws it., fr: C’est cette ligne qui dessine.}
lab.figure.right:
  en: Your figure shows the examples and the final line.
  fr: Votre figure montre les exemples et la droite finale.
lab.figure.separating:
  en: Your figure shows the examples and a line that separates them.
  fr: Votre figure montre les exemples et une droite qui les sépare.
lab.figure.none:
  en: When your script is run, it draws no figure of the examples.
  fr: À l’exécution, votre script ne dessine aucune figure montrant les exemples.
lab.figure.no-line:
  en: Your figure shows the examples but no line.
  fr: Votre figure montre les exemples, mais aucune droite.
lab.figure.no-points:
  en: Your figure shows the line but not the examples.
  fr: Votre figure montre la droite, mais pas les exemples.
lab.figure.wrong-line:
  en: The line drawn is not that of the final weights, `{weights}` (bias first).
  fr: La droite tracée n’est pas celle des poids finaux, `{weights}` (biais en premier).
lab.figure.not-separating:
  en: The line drawn does not separate the two kinds of examples.
  fr: La droite tracée ne sépare pas les deux classes d’exemples.
lab.figure.unexplained:
  en: The line drawn does not separate the examples, and the weights behind it could not be followed.
  fr: La droite tracée ne sépare pas les exemples, et les poids qui la définissent n’ont pas pu être suivis.
lab.figure.other-line:
  en: The line drawn separates the examples, but was not recognised as that of the final weights.
  fr: La droite tracée sépare les exemples, mais elle n’a pas été reconnue comme celle des poids finaux.
lab.figure.vertical:
  en: The last weight ends at 0 and the drawing code divides by it, so no line could be drawn.
  fr: "Le dernier poids vaut 0 à la fin, et le code de dessin effectue une division par ce poids : aucune droite n’a pu être tracée."
lab.figure.never-ends:
  en: The training for this figure never ends, so its final line is never drawn.
  fr: "L’apprentissage de cette figure ne se termine jamais : sa droite finale n’est jamais tracée."
lab.figure.after-endless:
  en: This figure is right, but an earlier loop never ends, so it appears only if that loop is interrupted.
  fr: "Cette figure est juste, mais une boucle qui la précède ne s’arrête jamais : la figure n’apparaît que si l’on interrompt cette boucle."
lab.figure.commented:
  en: This figure is right, but the call that draws it is commented out.
  fr: Cette figure est juste, mais l’appel qui la dessine est en commentaire.

lab.experiments.all:
  en: Your script has the ten experiments that the statement asks for.
  fr: Votre script contient les dix essais demandés.
lab.experiments.few:
  en: "Your script has only {count} of the 10 experiments that the statement asks for: {names}."
  fr: "Votre script contient seulement {count} {count:essai|essais} sur les 10 demandés : {names}."
lab.experiments.most:
  en: "Your script has {count} of the 10 experiments that the statement asks for. It lacks {names}."
  fr: "Votre script contient {count} essais sur les 10 demandés. Il manque {names}."
lab.experiments.none:
  en: Your script has none of the ten experiments that the statement asks for.
  fr: Votre script ne contient aucun des dix essais demandés.
lab.experiments.unsure:
  en: "Your script could not be run in full, so these experiments were not seen: {names}. Your instructor will look for them."
  fr: "Votre script n’a pas pu être exécuté en entier, et ces essais n’ont donc pas été observés : {names}. Votre enseignant les recherchera."
lab.experiments.title: {en: The ten experiments, fr: Les dix essais}
lab.experiments.data: {en: Data, fr: Données}
lab.experiments.yours: {en: In your script, fr: Dans votre script}
lab.experiments.seen: {en: found, fr: trouvé}
lab.experiments.absent: {en: not found, fr: non trouvé}
lab.experiment.and2: {en: AND with 2 inputs, fr: le ET à 2 entrées}
lab.experiment.or2: {en: OR with 2 inputs, fr: le OU à 2 entrées}
lab.experiment.nand2: {en: NAND with 2 inputs, fr: le NON-ET à 2 entrées}
lab.experiment.nor2: {en: NOR with 2 inputs, fr: le NON-OU à 2 entrées}
lab.experiment.and4: {en: AND with 4 inputs, fr: le ET à 4 entrées}
lab.experiment.or4: {en: OR with 4 inputs, fr: le OU à 4 entrées}
lab.experiment.nand4: {en: NAND with 4 inputs, fr: le NON-ET à 4 entrées}
lab.experiment.nor4: {en: NOR with 4 inputs, fr: le NON-OU à 4 entrées}
lab.experiment.iris: {en: the irises, fr: les iris}
lab.experiment.xor: {en: XOR, fr: le OU exclusif}

lab.none.absent:
  en: "The script has no training: nothing in it corrects weights from examples."
  fr: "Le script ne contient pas d’apprentissage : rien n’y corrige des poids à partir d’exemples."
lab.none.unseen:
  en: No loop was seen to learn from examples, although some lines look like corrections.
  fr: Aucun apprentissage n’a été observé à l’exécution, bien que certaines lignes ressemblent à des corrections de poids.
lab.none.elsewhere:
  en: "{seen} However, some code that looks like another training could not be run, and may be what is missing."
  fr: "{seen} Cependant, du code qui ressemble à un autre apprentissage n’a pas pu être exécuté : c’est peut-être ce qui manque."
lab.none.endless:
  en: The script spends its time in a loop that learns from no list of examples, and no training was found elsewhere.
  fr: Le script s’attarde dans une boucle qui n’apprend sur aucune liste d’exemples, et aucun apprentissage n’a été trouvé ailleurs.
lab.none.loop:
  en: This loop had to be interrupted.
  fr: Il a fallu interrompre cette boucle.

lab.model.learning:
  en: The output is 1 from an activation of 0 upwards. Each wrong example is corrected at once, bias included, and the passes repeat until one has no error. The same code takes two inputs or four.
  fr: La sortie vaut 1 dès que l’activation atteint 0. Chaque exemple mal classé est corrigé aussitôt, biais compris, et les passes se répètent jusqu’à en trouver une sans erreur. Le même code accepte deux ou quatre entrées.
lab.model.errors_shown:
  en: The counter starts from zero at each pass, and is printed when the pass ends. It reaches zero on separable data, but may rise on the way.
  fr: Le compteur repart de zéro à chaque passe et s’affiche à la fin de celle-ci. Il atteint zéro sur des données séparables, mais peut remonter en chemin.
lab.model.stopping:
  en: Either rule is accepted, with or without a limit on the passes. A limit alone is not. The change of the weights must be measured over a whole pass, since a sum of absolute corrections never falls below the rate.
  fr: Les deux règles sont acceptées, avec ou sans nombre maximal de passes. Ce maximum seul ne suffit pas. La variation des poids se mesure sur une passe entière, car une somme de corrections en valeur absolue ne descend jamais sous le pas.
lab.model.figure:
  en: The same axes hold the examples and the line on which the activation of the final weights is zero.
  fr: Les mêmes axes portent les exemples et la droite sur laquelle l’activation des poids finaux s’annule.
lab.model.experiments:
  en: One function serves for every data set. The truth tables are built by a loop, for two inputs and for four.
  fr: Une seule fonction sert pour tous les jeux de données. Une boucle construit les tables de vérité, à deux entrées puis à quatre.
lab.model.code: {en: Model code, fr: Code modèle}
lab.model.runs: {en: "Version 0, at a rate of 0.01", fr: "Version 0, avec un pas de 0,01"}
lab.model.stops: {en: "Version 1, from `{start}`", fr: "Version 1, à partir de `{start}`"}
lab.model.setosa: {en: Setosa against the rest, fr: Setosa contre les autres}
lab.model.data: {en: Data, fr: Données}
lab.model.start: {en: Start (bias first), fr: Départ (biais en tête)}
lab.model.passes: {en: Passes, fr: Passes}
lab.model.weights: {en: Final weights, fr: Poids finaux}
lab.model.rule: {en: Stops when, fr: Arrêt quand}
lab.model.left: {en: Errors left, fr: Erreurs restantes}
lab.model.first-rule: {en: the errors no longer fall, fr: les erreurs ne baissent plus}
lab.model.second-rule: {en: the weights hardly change, fr: les poids ne changent presque plus}
