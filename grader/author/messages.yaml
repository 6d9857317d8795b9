pack.not-a-pack:
  en: "{file} is not a pack: it holds no `{manifest}`. Name a course's folder, or a file written by `grader pack`."
  fr: "{file} n’est pas un pack : il ne contient pas de `{manifest}`. Indiquez le dossier d’un cours, ou un fichier écrit par `grader pack`."
pack.damaged:
  en: "{file} is damaged, or is not a pack ({problem}). Download it again."
  fr: "{file} est abîmé, ou n’est pas un pack ({problem}). Téléchargez-le de nouveau."
pack.too-big:
  en: "{file} is too large for a pack, which holds at most {megabytes} MB and {files} files."
  fr: "{file} est trop gros pour un pack, qui contient au plus {megabytes} Mo et {files} fichiers."
pack.newer:
  en: "{file} is a pack of format {found}, and this release reads up to format {known}. Upgrade Gradewell."
  fr: "{file} est un pack au format {found}, et cette version s’arrête au format {known}. Mettez Gradewell à jour."
pack.needs-course:
  en: "A pack holds no solutions, so `grader {command}` cannot work with it. Give `--course` the course's own folder."
  fr: "Un pack ne contient pas les solutions : `grader {command}` ne peut pas s’en servir. Donnez à `--course` le dossier du cours lui-même."
pack.cannot-grade:
  en: "This pack cannot check {count} {count:exercise|exercises} in full, starting with {first}, so its grades would be wrong. Grade with the course's own folder, or use `grader check`."
  fr: "Ce pack ne peut pas vérifier entièrement {count} {count:exercice|exercices}, à commencer par {first} : ses notes seraient fausses. Notez avec le dossier du cours lui-même, ou utilisez `grader check`."
pack.withheld:
  en: Only your instructor can check this.
  fr: Seul votre enseignant peut vérifier ce point.
pack.hidden:
  en: Hidden criteria
  fr: Critères cachés
pack.no-model:
  en: The pack does not hold this.
  fr: Le pack ne contient pas cet élément.
pack.not-zip:
  en: "{file} is not a name for a pack. Choose one that ends in `.zip`."
  fr: "{file} n’est pas un nom de pack. Choisissez-en un qui finit par `.zip`."
pack.needs-variants.address:
  en: Each group has its own variant, and a pack cannot draw any. Add `--roster FILE` to include each student's.
  fr: Chaque groupe a sa variante, et un pack ne sait pas en tirer. Ajoutez `--roster FICHIER` pour inclure celle de chaque étudiant.
pack.needs-variants.id:
  en: Each group has its own variant, and a pack cannot draw any. Add `--variant NAME` for each group.
  fr: Chaque groupe a sa variante, et un pack ne sait pas en tirer. Ajoutez `--variant NOM` pour chaque groupe.
pack.private-import:
  en: "`{module}` is public, but it imports `{imported}`, which is not. Remove that import or, if students may read it, add it to `public` in `course.yaml`."
  fr: "`{module}` est public, mais importe `{imported}`, qui ne l’est pas. Retirez cet import ou, si les étudiants peuvent le lire, ajoutez-le à `public` dans `course.yaml`."
pack.private-kind:
  en: "The kind of answer of `{id}` is defined in `{module}`, which is not public. Keep it in a module that solves nothing, and add that module to `public` in `course.yaml`."
  fr: "Le type de réponse de `{id}` est défini dans `{module}`, qui n’est pas public. Placez-le dans un module qui ne résout rien, et ajoutez ce module à `public` dans `course.yaml`."
pack.not-data:
  en: a question cannot be stored in a pack ({problem}). Its kind must be a dataclass of plain data.
  fr: une question ne peut pas entrer dans un pack ({problem}). Son type doit être une dataclass de données simples.
pack.written:
  en: "Wrote {file}. Students can check {full} of its {count} {count:criterion|criteria}."
  fr: "{file} a été écrit. Les étudiants peuvent vérifier {full} {full:critère|critères} sur {count}."
pack.skips:
  en: "{count} {count:needs|need} a secret, and will be `skipped`. An answer's form is still checked."
  fr: "{count} {count:demande|demandent} un secret et {count:sera ignoré|seront ignorés} (`skipped`). La forme d’une réponse reste vérifiée."
pack.variants:
  en: "It holds {count} {count:variant|variants}."
  fr: "Il contient {count} {count:variante|variantes}."
pack.code:
  en: "Students can read this code in it: {files}."
  fr: "Les étudiants peuvent y lire ce code : {files}."
pack.has-answers:
  en: It holds the expected answers, which anyone can read. Use it for practice only.
  fr: Il contient les réponses attendues, que chacun peut lire. Réservez-le à l’entraînement.
pack.bundled:
  en: Any installed grader can solve the bundled course, variants included. For assessed work, pack a private course.
  fr: Toute installation du correcteur sait résoudre le cours fourni, variantes comprises. Pour un travail noté, partez d’un cours privé.
pack.own.address:
  en: YOUR-ADDRESS
  fr: VOTRE-ADRESSE
pack.own.id:
  en: YOUR-GROUP
  fr: VOTRE-GROUPE
pack.readme-file:
  en: README.txt
  fr: LISEZMOI.txt
pack.readme:
  en: "This is a Gradewell pack. Give the zip file, or this folder, in place of PACK.\n\nRead the statement:     grader show {name} --course PACK{variant}\nGet the starter files:  grader start {name} --course PACK{variant}\nCheck your work:        grader check FILES --assignment {name} --course PACK\n"
  fr: "Ceci est un pack Gradewell. Remplacez PACK par le fichier zip, ou par ce dossier.\n\nLire l’énoncé :                  grader show {name} --course PACK{variant}\nObtenir les fichiers de départ : grader start {name} --course PACK{variant}\nVérifier votre travail :         grader check FICHIERS --assignment {name} --course PACK\n"
pack.altered:
  en: "`{name}` is missing or was changed"
  fr: "`{name}` manque ou a été modifié"
pack.could-check:
  en: "It would check more with {modules}. If students may read that code, add it to `public` in `course.yaml`."
  fr: "Il en vérifierait davantage avec {modules}. Si les étudiants peuvent lire ce code, ajoutez-le à `public` dans `course.yaml`."
verify.kind.spec: {en: spec, fr: spécification}
verify.kind.criterion: {en: criterion, fr: critère}
verify.kind.mistake: {en: mistake, fr: erreur}
verify.kind.anchor: {en: anchor, fr: repère}
verify.kind.starter: {en: starter, fr: départ}
verify.ok: {en: ok, fr: ok}
verify.gap: {en: GAP, fr: LACUNE}
verify.by-hand: {en: Marked by a person., fr: Noté par une personne.}
verify.full-marks: {en: The reference passes., fr: La référence réussit.}
verify.examples:
  en: "{count} {count:example|examples}."
  fr: "{count} {count:exemple|exemples}."
verify.starter: {en: It earns nothing., fr: Il ne rapporte rien.}
verify.anchor: {en: "{source}", fr: "{source}"}
verify.named:
  en: "Caught and named by {keys}."
  fr: "Détectée et nommée par {keys}."
verify.no-sample:
  en: "No right work tests it. Give the exercise a `reference`."
  fr: "Aucun travail juste ne le met à l’épreuve. Donnez à l’exercice une `reference`."
verify.refused:
  en: "The reference gets `{status}`: {reason}"
  fr: "La référence obtient `{status}` : {reason}"
verify.refused-wrong:
  en: "Grading it fails: {reason}"
  fr: "Sa correction échoue : {reason}"
verify.unnamed:
  en: "It fails {keys}, but is not named: {reason}"
  fr: "Elle échoue à {keys}, mais n’est pas nommée : {reason}"
verify.uncaught:
  en: No criterion catches it. Add a case that shows it, or widen the examples.
  fr: Aucun critère ne la détecte. Ajoutez un cas qui la révèle, ou élargissez les exemples.
verify.no-variant:
  en: "Nothing shows it. Give it a `variant`, or a slip in the solver, or remove it."
  fr: "Rien ne l’illustre. Donnez-lui un `variant`, ou une entrée `slips` dans le solveur, ou retirez-la."
verify.starter-earns:
  en: "Untouched, it earns points or waits for a mark on {keys}."
  fr: "Laissé tel quel, il rapporte des points ou attend une note en {keys}."
verify.few:
  en: "Only {count} different {count:example is|examples are} drawn. Widen the shapes, or list `cases` with `examples: 0`."
  fr: "Le tirage ne donne que {count} {count:exemple|exemples différents}. Élargissez les formes, ou listez des `cases` avec `examples: 0`."
verify.not-hidden:
  en: "Its examples are not hidden: `{key}` already shows nearly every input. Widen the shapes, lower the `examples` of `{key}`, or remove `hidden`."
  fr: "Ses exemples ne sont pas cachés : `{key}` montre déjà presque toutes les entrées. Élargissez les formes, réduisez les `examples` de `{key}`, ou retirez `hidden`."
verify.alike:
  en: "The reference gives one same result on {count} of the {total} examples. Draw others, or add `cases`."
  fr: "La référence donne un même résultat sur {count} des {total} exemples. Tirez-en d’autres, ou ajoutez des `cases`."
verify.adrift:
  en: "The reference gives `{actual}`, not `{expected}` ({source})."
  fr: "La référence donne `{actual}`, et non `{expected}` ({source})."
verify.crash:
  en: "The course's Python raises `{problem}`."
  fr: "Le code Python du cours lève `{problem}`."
verify.on-seed:
  en: "With `seed: {seed}`: {gap}"
  fr: "Avec `seed: {seed}` : {gap}"
verify.proved:
  en: "{count} {count:exercise|exercises} proved, with no gap."
  fr: "{count} {count:exercice vérifié|exercices vérifiés}, sans lacune."
verify.gaps:
  en: "{count} {count:gap|gaps}, in {exercises}."
  fr: "{count} {count:lacune|lacunes}, dans {exercises}."

new.from-tests:
  en: |-
    A course was written in {path}, with one exercise for each test file. Edit the titles and points in its `exercises` folder. To prove it:
      `grader verify --course {course}`
  fr: |-
    Un cours a été écrit dans {path}, avec un exercice par fichier de tests. Ajustez les titres et les points dans son dossier `exercises`. Pour le vérifier :
      `grader verify --course {course}`
new.unsolved:
  en: "No solution was found for {exercises}. Grading needs none, but `verify` cannot prove that right work passes."
  fr: "Aucune solution n’a été trouvée pour {exercises}. La notation s’en passe, mais `verify` ne peut pas prouver qu’un travail juste réussit."
new.no-tests:
  en: "{folder} holds no test file. One is named `test_NAME.py` or `NAME_test.py`, and defines `test…` functions."
  fr: "{folder} ne contient aucun fichier de tests. Un tel fichier se nomme `test_NOM.py` ou `NOM_test.py`, et définit des fonctions `test…`."
new.no-program:
  en: "{file} imports only libraries, so it is not clear which file students hand in. Move it away, and write its spec by hand."
  fr: "{file} n’importe que des bibliothèques : on ne sait donc pas quel fichier les étudiants rendent. Mettez-le de côté, et écrivez sa spécification à la main."
new.too-many:
  en: "{folder} holds more than {most} Python files. Name the folder that holds the tests."
  fr: "{folder} contient plus de {most} fichiers Python. Indiquez le dossier qui contient les tests."

start.extended:
  en: The new questions were added at the end of {file}.
  fr: Les nouvelles questions ont été ajoutées à la fin de {file}.
start.other-variant:
  en: "{file} holds answers for other data, so the new questions were not added. Give the same `--variant` as before, or another folder with `--out`."
  fr: "{file} contient des réponses pour d’autres données : les nouvelles questions n’y ont pas été ajoutées. Donnez la même option `--variant` qu’avant, ou un autre dossier avec `--out`."
