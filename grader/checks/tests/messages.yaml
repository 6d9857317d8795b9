tests.pass:
  en: "{count:The test passes|All the tests pass} ({count})."
  fr: "{count:Le test réussit|Tous les tests réussissent} ({count})."
tests.fail:
  en: "Tests passed: {passed} of {count}. {first}"
  fr: "Tests réussis : {passed} sur {count}. {first}"
tests.review:
  en: "Tests passed: {passed} of {count}, and some could not be decided here. {first}"
  fr: "Tests réussis : {passed} sur {count}, et certains n’ont pas pu être jugés ici. {first}"
tests.error:
  en: "Tests passed: {passed} of {count}, but some could not be run, which is no fault of the work. {first}"
  fr: "Tests réussis : {passed} sur {count}, mais certains n’ont pas pu être exécutés, sans que le travail soit en cause. {first}"
tests.none:
  en: "`{file}` has no test that counts for this criterion."
  fr: "`{file}` ne contient aucun test qui compte pour ce critère."
tests.untouched:
  en: "`{file}` is still the starter file."
  fr: "`{file}` est encore le fichier de départ."
tests.uncollected.fail:
  en: "No test could start: {problem}"
  fr: "Aucun test n’a pu commencer : {problem}"
tests.uncollected.review:
  en: "No test could start here: {problem}"
  fr: "Aucun test n’a pu commencer ici : {problem}"
tests.uncollected.error:
  en: "The test suite could not be loaded, which is no fault of the work: {problem}"
  fr: "La suite de tests n’a pas pu être chargée, sans que le travail soit en cause : {problem}"
tests.in:
  en: "In `{test}`, {problem}"
  fr: "Dans `{test}`, {problem}"

tests.cause.differs:
  en: "your code gives `{got}` instead of `{expected}`."
  fr: "votre code donne `{got}` au lieu de `{expected}`."
tests.cause.compared:
  en: "`{got}` and `{expected}` should be equal."
  fr: "`{got}` et `{expected}` devraient être égaux."
tests.cause.said:
  en: "the test fails with `{detail}`."
  fr: "le test échoue sur `{detail}`."
tests.cause.silent:
  en: an assertion does not hold.
  fr: une assertion n’est pas vérifiée.
tests.cause.error:
  en: "your code does not get to the end. {problem}"
  fr: "votre code ne va pas jusqu’au bout. {problem}"
tests.cause.loading:
  en: "your script cannot be imported. {problem}"
  fr: "votre script ne peut pas être importé. {problem}"
tests.cause.undefined:
  en: "`{detail}` is needed, and your script does not define it."
  fr: "il faut `{detail}`, que votre script ne définit pas."
tests.cause.skipped:
  en: something that the test needs is missing from your script.
  fr: il manque à votre script un élément dont le test a besoin.
tests.cause.equals-everything:
  en: "your `{detail}` claims to equal values that have nothing to do with it, so the comparison proves nothing."
  fr: "votre objet `{detail}` se dit égal à des valeurs sans rapport avec lui : la comparaison ne prouve donc rien."
tests.cause.exchanges:
  en: "the test and your code called each other over {detail} times. An iterator or a loop may never end."
  fr: "le test et votre code se sont appelés plus de {detail} fois. Un itérateur ou une boucle ne se termine peut-être jamais."
tests.cause.cannot-cross:
  en: "something cannot cross between the tests and the program, which run in separate processes: {detail}."
  fr: "un élément ne peut pas passer entre les tests et le programme, qui tournent dans des processus distincts : {detail}."
tests.cause.unlike:
  en: "an assertion fails, but the test uses `{detail}`, which may give another result during grading than on your computer."
  fr: "une assertion échoue, mais le test utilise `{detail}`, dont le résultat peut différer entre la correction et votre ordinateur."
tests.cause.suite:
  en: "the suite's own code fails with `{detail}`."
  fr: "le code de la suite de tests échoue lui-même sur `{detail}`."

tests.the-test:
  en: "The test `{test}`"
  fr: "Le test `{test}`"
tests.calls:
  en: What it asked of your code
  fr: Ce que le test a demandé à votre code
tests.got.differs:
  en: Your result
  fr: Votre résultat
tests.expected.differs:
  en: Expected result
  fr: Résultat attendu
tests.got.compared:
  en: First value
  fr: Première valeur
tests.expected.compared:
  en: Second value
  fr: Seconde valeur
tests.table:
  en: Each test
  fr: Détail des tests
tests.table.test:
  en: Test
  fr: Test
tests.table.outcome:
  en: Result
  fr: Résultat
tests.outcome.pass:
  en: passed
  fr: réussi
tests.outcome.fail:
  en: failed
  fr: en échec
tests.outcome.skip:
  en: not counted
  fr: non compté
tests.outcome.review:
  en: to review
  fr: à vérifier
tests.outcome.error:
  en: not run
  fr: non exécuté

tests.spec.case:
  en: "`{pattern}` names some cases of a test. A criterion selects whole tests; only `weights` can name a case."
  fr: "`{pattern}` désigne certains cas d’un test. Un critère choisit des tests entiers ; seul `weights` peut désigner un cas."
tests.spec.syntax:
  en: "{file}, line {line}: {problem}"
  fr: "{file}, ligne {line} : {problem}"
tests.verify.count:
  en: "{count} {count:test|tests}."
  fr: "{count} {count:test|tests}."
tests.verify.no-reference:
  en: It has no `reference`, so nothing proves that right work passes.
  fr: Sans `reference`, rien ne prouve qu’un travail juste réussit.
tests.verify.unmatched:
  en: "The pattern `{pattern}` matches none of this criterion's tests."
  fr: "Le motif `{pattern}` ne correspond à aucun test de ce critère."
tests.verify.too-easy:
  en: An empty script passes every test.
  fr: Un script vide réussit tous les tests.
