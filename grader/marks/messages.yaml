marks.comment:
  en: "Your instructor: {comment}"
  fr: "Votre enseignant : {comment}"
marks.given:
  en: Marked by your instructor.
  fr: Noté par votre enseignant.
marks.documents:
  en: a second YAML document starts here. Remove the `---` above it.
  fr: un second document YAML commence ici. Retirez le `---` qui le précède.
marks.deep:
  en: this is nested more deeply than any mark can be.
  fr: ce passage est trop imbriqué pour décrire une note.
marks.repeated:
  en: "`{key}` already stands on line {line}. Merge the two."
  fr: "`{key}` figure déjà à la ligne {line}. Réunissez les deux."
marks.no-value:
  en: "`{key}` has no `{field}`."
  fr: "il manque `{field}` à `{key}`."
marks.hash:
  en: "“{text}” could be the end of the comment, or a note to yourself. Put quotes round what the student is to read."
  fr: "« {text} » peut être la fin du commentaire ou une note personnelle. Mettez entre guillemets droits ce que l’étudiant doit lire."
marks.not-share:
  en: "“{text}” is not a share of the points. Write it from `0` to `1`, or from `0 %` to `100 %`."
  fr: "« {text} » n’est pas une part des points. Écrivez-la de `0` à `1`, ou de `0 %` à `100 %`."
marks.not-group:
  en: "`{text}` is not the name of a group, such as `EXERCISE.CRITERION/mistake/MISTAKE`."
  fr: "`{text}` n’est pas un nom de groupe, tel que `EXERCICE.CRITÈRE/mistake/ERREUR`."
marks.no-mistake:
  en: "the assignment has no mistake `{id}`. {hint}"
  fr: "le devoir n’a pas d’erreur nommée `{id}`. {hint}"
marks.unknown-key:
  en: "`{key}` is not a key here, where there are only {known}. Put a space after each colon, and quotes round a comment that holds one."
  fr: "`{key}` n’est pas une clé ici, où il n’y a que {known}. Mettez une espace après chaque deux-points, et des guillemets droits autour d’un commentaire qui en contient un."
marks.not-text:
  en: this should be text. Put it in quotes.
  fr: il faut ici du texte. Mettez-le entre guillemets droits.
marks.not-number:
  en: "“{text}” is not a number of points. Write it as `2`, `1.5` or `1,5`."
  fr: "« {text} » n’est pas un nombre de points. Écrivez par exemple `2`, `1,5` ou `1.5`."
marks.not-truth:
  en: "“{text}” is neither `true` nor `false`."
  fr: "« {text} » n’est ni `true` ni `false`."
marks.no-submission:
  en: "no submission has the id `{id}`. {hint}"
  fr: "aucun rendu n’a l’identifiant `{id}`. {hint}"
marks.no-criterion:
  en: "the assignment has no criterion `{id}`. {hint}"
  fr: "le devoir n’a pas de critère `{id}`. {hint}"
marks.no-student:
  en: "{student} is not one of the students of `{id}`."
  fr: "{student} ne fait pas partie des étudiants de `{id}`."
marks.perhaps:
  en: Did you mean `{name}`?
  fr: Vouliez-vous écrire `{name}` ?
marks.remove:
  en: Correct it, or put `#` before its lines to set it aside.
  fr: Corrigez-le, ou mettez `#` devant ses lignes pour l’écarter.
marks.range:
  en: "`{key}` takes from 0 to {most} {most:point|points}, not {points}."
  fr: "`{key}` va de 0 à {most} {most:point|points}, et ne peut pas valoir {points}."
marks.more:
  en: "{file}: {count} more {count:error|errors}."
  fr: "{file} : {count} {count:autre erreur|autres erreurs}."
marks.too-large:
  en: the file is over 20 MB, far more than any class's marks.
  fr: le fichier dépasse 20 Mo, bien plus que les notes d’une classe.
marks.tangled:
  en: "{file} was left as it is: this change would alter other marks, probably through an `&` anchor. Make it in your editor."
  fr: "{file} est resté tel quel : ce changement modifierait d’autres notes, sans doute à cause d’une ancre `&`. Faites-le dans votre éditeur."
marks.busy:
  en: Another process has been writing {file} for too long. Try again.
  fr: Un autre processus écrit {file} depuis trop longtemps. Réessayez.
marks.opening:
  en: "Your marks. `grader grade` applies them on every run, and `grader review` keeps whatever you type here."
  fr: "Vos notes. `grader grade` les applique à chaque exécution, et `grader review` conserve tout ce que vous tapez ici."
marks.course-gone:
  en: The model answers are in the course that was at {path}, which cannot be read there. Say where it is with `--course`.
  fr: Les corrigés sont dans le cours qui se trouvait à {path}, où il n’est plus lisible. Indiquez son emplacement avec `--course`.
marks.dropped:
  en: Your instructor has left this criterion out of the grade.
  fr: Votre enseignant a retiré ce critère du barème.
marks.mistakes: {en: "{titles}", fr: "{titles}"}
marks.fix:
  en: "Fix: {edits}"
  fr: "Correction : {edits}"
marks.edit.replace: {en: "`{before}` → `{after}`", fr: "`{before}` → `{after}`"}
marks.edit.add: {en: "add `{code}`", fr: "ajouter `{code}`"}
marks.edit.remove: {en: "remove `{code}`", fr: "retirer `{code}`"}
marks.edit.indent: {en: change the indentation, fr: changer l’indentation}
marks.mail-to-grade:
  en: "The message `{source}` was brought back, and is not graded yet. Run `grader grade` again, with the mail that holds it."
  fr: "Le message `{source}` a été repris, mais n’est pas encore corrigé. Relancez `grader grade`, avec le courrier qui le contient."
marks.retired:
  en: "`marks.yaml` has decisions for `{id}`, which is no longer a submission. They are kept, and count for nobody."
  fr: "`marks.yaml` contient des décisions pour `{id}`, qui n’est plus un rendu. Elles sont conservées et ne comptent pour personne."
marks.answered:
  en: "`{answer}`: {message}"
  fr: "`{answer}` : {message}"
marks.known:
  en: "Its mistakes: {names}."
  fr: "Ses erreurs : {names}."
