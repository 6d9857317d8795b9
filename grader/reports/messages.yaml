status.pass:
  en: Passed
  fr: Réussi
status.fail:
  en: To fix
  fr: À corriger
status.partial:
  en: Partly right
  fr: Partiel
status.missing:
  en: Missing
  fr: Manquant
status.unfinished:
  en: Unfinished
  fr: Inachevé
status.review:
  en: To review
  fr: À relire
status.skipped:
  en: Not counted
  fr: Non compté
status.error:
  en: Grader fault
  fr: Incident
report.received:
  en: received {time}
  fr: reçu le {time}
report.provisional:
  en: "This grade is provisional: {count} {count:criterion awaits|criteria await} your instructor's decision. It will fall within the range shown."
  fr: "Cette note est provisoire : {count} {count:critère attend|critères attendent} la décision de votre enseignant. Elle se situera dans la fourchette indiquée."
report.nothing-counted:
  en: No criterion could be checked, so there is no grade yet.
  fr: "Aucun critère n’a pu être vérifié : il n’y a pas encore de note."
report.late:
  en: This work arrived after the deadline. No points were taken off for that.
  fr: Ce travail est arrivé après la date limite. Aucun point n’a été retiré pour cela.
report.penalty:
  en: This work arrived after the deadline, which costs {penalty} {penalty:point|points}.
  fr: Ce travail est arrivé après la date limite, ce qui coûte {penalty} {penalty:point|points}.
report.fix-first:
  en: What to fix first
  fr: À corriger en premier
report.at-stake:
  en: "{points} {points:point|points} to gain"
  fr: "{points} {points:point|points} à gagner"
report.at-most:
  en: up to {points} {points:point|points} to gain
  fr: jusqu’à {points} {points:point|points} à gagner
report.spoils:
  en: "{count:Criterion|Criteria} affected:"
  fr: "{count:Critère concerné|Critères concernés} :"
report.see:
  en: see no. {number}
  fr: voir le nº {number}
report.detail:
  en: What it does to this criterion
  fr: Son effet sur ce critère
report.patch:
  en: A change to {file} that works
  fr: Une correction de {file} qui fonctionne
report.all-right:
  en: Nothing to fix. Well done!
  fr: Rien à corriger. Bravo !
report.criteria:
  en: Criterion by criterion
  fr: Critère par critère
report.exercises:
  en: Exercise by exercise
  fr: Exercice par exercice
report.mistake:
  en: "Likely cause: {mistake}"
  fr: "Cause probable : {mistake}"
report.hint:
  en: "Hint:"
  fr: "Piste :"
report.line:
  en: line {line}
  fr: ligne {line}
report.place:
  en: "{file}, line {line}"
  fr: "{file}, ligne {line}"
report.rescaled:
  en: The criteria that count add up to {score}, which is scaled to a grade out of {out_of}.
  fr: Les critères comptés totalisent {score}, ramenés à une note sur {out_of}.
report.files:
  en: Your work, line by line
  fr: Votre travail, ligne par ligne
feedback.then:
  en: "Then: {criterion}"
  fr: "Ensuite : {criterion}"
feedback.look:
  en: "Could not be decided: {criterion}"
  fr: "N’a pas pu être jugé : {criterion}"
feedback.elsewhere:
  en: "And in {count} other {count:place|places}."
  fr: "Et à {count} {count:autre endroit|autres endroits}."
feedback.more:
  en: "Fix that and check again. To see the {count} other {count:problem|problems} now, add `--all`."
  fr: "Corrigez ce point, puis vérifiez de nouveau. Il en reste {count} {count:autre|autres} : ajoutez `--all` pour tout voir."
cause.syntax:
  en: A syntax error
  fr: Une erreur de syntaxe
cause.unread:
  en: Python runs nothing in a file or a cell that it cannot read.
  fr: Python n’exécute rien d’un fichier ou d’une cellule qu’il ne peut pas lire.
cause.unanswered:
  en: There is no answer under {keys}.
  fr: Il n’y a pas de réponse sous {keys}.
cause.crash:
  en: An error stops your script
  fr: Une erreur arrête votre script
cause.stops:
  en: Other criteria may fail only because of it.
  fr: D’autres critères n’échouent peut-être qu’à cause d’elle.
handout.exercise:
  en: Exercise
  fr: Exercice
handout.exercises:
  en: Exercises
  fr: Exercices
handout.assignment:
  en: Assignment
  fr: Devoir
handout.points:
  en: Points
  fr: Points
handout.worth:
  en: "{points} {points:point|points}"
  fr: "{points} {points:point|points}"
handout.also:
  en: "Also accepted: {answers}."
  fr: "Également accepté : {answers}."
handout.rubric:
  en: "Marking: {rubric}"
  fr: "Barème : {rubric}"
handout.solution:
  en: "{title}: worked solution"
  fr: "{title} : corrigé"
handout.written:
  en: Wrote {file}.
  fr: "{file} a été écrit."
handout.kept:
  en: "{file} already exists, so it was left as it is."
  fr: "{file} existe déjà : il n’a pas été modifié."
handout.no-starter:
  en: This assignment has no starter file. Read its statement with `grader show {name}`.
  fr: Ce devoir n’a pas de fichier de départ. Lisez son énoncé avec `grader show {name}`.
handout.not-html:
  en: "{file} is not a name for a web page. Choose one that ends in `.html`."
  fr: "{file} n’est pas un nom de page web. Choisissez-en un qui finit par `.html`."
handout.variants:
  en: variants
  fr: variantes
handout.with-variant:
  en: "{title} (variant {variant})"
  fr: "{title} (variante {variant})"
handout.own-data:
  en: "For “{title}”, each group has its own data, and these are not yours. Add `--variant` to get them."
  fr: "Pour « {title} », chaque groupe a ses propres données, et celles-ci ne sont pas les vôtres. Ajoutez `--variant` pour les obtenir."
class.title:
  en: Class results
  fr: Résultats de la classe
class.submissions:
  en: "{count:submission|submissions}"
  fr: "{count:rendu|rendus}"
class.median:
  en: median, out of {out_of}
  fr: médiane, sur {out_of}
class.mean:
  en: mean
  fr: moyenne
class.to-review:
  en: "{count:criterion|criteria} to review"
  fr: "{count:critère|critères} à relire"
class.unconfined:
  en: Students' code was not confined. It could read the solutions and tamper with these results.
  fr: Le code des étudiants n’a pas été confiné. Il a pu lire les solutions et fausser ces résultats.
class.spread:
  en: Spread of grades
  fr: Répartition des notes
class.final:
  en: final
  fr: définitives
class.provisional:
  en: provisional, at the middle of their range
  fr: provisoires, au milieu de leur fourchette
class.by-criterion:
  en: Success by criterion
  fr: Réussite par critère
class.by-exercise:
  en: Exercises most often wrong
  fr: Exercices les moins réussis
class.percent:
  en: "{share}%"
  fr: "{share} %"
class.mistakes:
  en: Commonest mistakes
  fr: Erreurs les plus fréquentes
class.review:
  en: Awaiting your review
  fr: En attente de votre relecture
class.no-review:
  en: "Nothing: every criterion is decided."
  fr: "Rien : tous les critères sont tranchés."
class.more:
  en: "{count} more"
  fr: "{count} de plus"
class.grades:
  en: Grades
  fr: Notes
class.filter:
  en: Name, address or number
  fr: Nom, adresse ou numéro
class.submission:
  en: Submission
  fr: Rendu
class.grade:
  en: Grade / {out_of}
  fr: Note / {out_of}
class.late-badge:
  en: late
  fr: en retard
terminal.fix-first:
  en: "Fix this first: {criterion}"
  fr: "À corriger en premier : {criterion}"
terminal.hint:
  en: "Hint: {hint}"
  fr: "Piste : {hint}"
terminal.grade:
  en: "Grade: {grade}"
  fr: "Note : {grade}"
terminal.provisional:
  en: "Provisional grade: {grade}"
  fr: "Note provisoire : {grade}"
terminal.graded:
  en: "{title}: {count} {count:submission|submissions} graded"
  fr: "{title} : {count} {count:rendu corrigé|rendus corrigés}"
terminal.median:
  en: median {median} / {out_of}
  fr: médiane {median} / {out_of}
terminal.pending:
  en: "{count} provisional {count:grade awaits|grades await} your review"
  fr: "{count} {count:note provisoire attend|notes provisoires attendent} votre relecture"
terminal.late:
  en: "{count} late"
  fr: "{count} en retard"
terminal.absent:
  en: "{count} {count:student has|students have} no submission"
  fr: "{count} {count:étudiant|étudiants} sans rendu"
terminal.conflicts:
  en: "{count} {count:student is|students are} in several submissions"
  fr: "{count} {count:étudiant figure|étudiants figurent} dans plusieurs rendus"
terminal.similar:
  en: "{count} {count:pair|pairs} of similar submissions"
  fr: "{count} {count:paire|paires} de rendus semblables"
terminal.set-aside:
  en: "{count} set aside"
  fr: "{count} mis de côté"
terminal.open:
  en: Open {file}
  fr: Ouvrez {file}
terminal.fault:
  en: The grader failed on {criterion} for {id}. The criterion is pending, and costs the student nothing.
  fr: Le correcteur a échoué sur {criterion} pour {id}. Le critère reste en attente et ne coûte rien à l’étudiant.
output.busy:
  en: Another run of the grader is using {folder}. Wait for it to end, or choose another folder.
  fr: Une autre exécution du correcteur utilise {folder}. Attendez qu’elle se termine, ou choisissez un autre dossier.
output.foreign:
  en: "{file} was not written by the grader, which will not overwrite it. Move it, or choose another `--out`."
  fr: "{file} n’a pas été écrit par le correcteur, qui ne l’écrasera pas. Déplacez-le, ou choisissez un autre `--out`."
output.edited:
  en: "{file} has been edited since the grader wrote it. Rename it to keep your changes, or delete it, then run again."
  fr: "{file} a été modifié depuis que le correcteur l’a écrit. Renommez-le pour garder vos changements, ou supprimez-le, puis relancez."
output.newer:
  en: "{file} was written by a later release of Gradewell. Upgrade to open it."
  fr: "{file} a été écrit par une version plus récente de Gradewell. Mettez Gradewell à jour pour l’ouvrir."
output.damaged:
  en: "{file} is damaged ({cause}). Delete it and grade again."
  fr: "{file} est endommagé ({cause}). Supprimez-le et relancez la correction."
terminal.feedback:
  en: "To upload to your platform as feedback, with {count} {count:report|reports} of {total}: {file}"
  fr: "À déposer sur votre plateforme comme feedback, avec {count} {count:rapport|rapports} sur {total} : {file}"
terminal.worksheet:
  en: "To import into your platform: {file}"
  fr: "À importer dans votre plateforme : {file}"
class.deadline:
  en: "Deadline: {time} ({zone})"
  fr: "Date limite : {time} ({zone})"
class.unfilled:
  en: "{count} {count:grade was|grades were} not filled in, being provisional, in conflict or marked before a resubmission."
  fr: "{count} {count:note n’a pas été reportée, car elle est provisoire|notes n’ont pas été reportées, car elles sont provisoires}, en conflit ou à revérifier."
class.in-conflict:
  en: "{count:conflict|conflicts}"
  fr: "{count:conflit|conflits}"
class.are-absent:
  en: with no submission
  fr: sans rendu
class.are-late:
  en: late
  fr: en retard
class.pairs:
  en: similar {count:pair|pairs}
  fr: "{count:paire semblable|paires semblables}"
class.are-aside:
  en: set aside
  fr: mis de côté
class.conflict-badge:
  en: conflict
  fr: conflit
class.remark-badge:
  en: note
  fr: remarque
class.conflicts:
  en: Students in several submissions
  fr: Étudiants présents dans plusieurs rendus
class.conflicts-why:
  en: Each submission was graded, and none replaces another. You decide which one counts.
  fr: Chaque rendu a été corrigé, et aucun n’en remplace un autre. À vous de décider lequel compte.
class.from:
  en: From
  fr: Provenance
class.received:
  en: Received
  fr: Réception
class.why:
  en: Why
  fr: Motif
class.absent:
  en: No submission
  fr: Sans rendu
class.wrote:
  en: sent something
  fr: a envoyé quelque chose
class.late:
  en: Late
  fr: En retard
class.set-aside:
  en: Set aside
  fr: Mis de côté
class.graded-instead:
  en: "Graded:"
  fr: "Corrigé :"
class.remarks:
  en: How these submissions were read
  fr: Comment ces rendus ont été lus
class.similar:
  en: Similar submissions
  fr: Rendus semblables
class.similar-why:
  en: The share of the shorter one's own code that the other also holds, whatever the names and comments. Provided code, data and what many students wrote alike do not count. This is a reason to look, not proof. It changes no grade, and students do not see it.
  fr: La part du code propre au plus court que l’autre contient aussi, quels que soient les noms et les commentaires. Le code fourni, les données et ce que beaucoup ont écrit de la même façon ne comptent pas. C’est une raison de regarder, pas une preuve. Aucune note n’en dépend, et les étudiants ne le voient pas.
aside.superseded:
  en: replaced
  fr: remplacé
aside.completed:
  en: completed
  fr: complété
aside.duplicate:
  en: duplicate
  fr: doublon
aside.fragment:
  en: excerpt
  fr: extrait
aside.no-script:
  en: no work
  fr: sans travail
aside.unrelated:
  en: unrelated
  fr: sans rapport
aside.auto-reply:
  en: automatic
  fr: automatique
aside.from-instructor:
  en: from staff
  fr: de l’équipe
aside.stripped:
  en: attachment removed
  fr: pièce jointe retirée
aside.link:
  en: link
  fr: lien
aside.unsupported-archive:
  en: closed archive
  fr: archive fermée
aside.unreadable:
  en: unreadable
  fr: illisible
aside.too-large:
  en: too large
  fr: trop gros
reason.superseded:
  en: The group sent a later attempt.
  fr: Le groupe a envoyé une version plus récente.
reason.completed:
  en: Its files were graded with those of a later message.
  fr: Ses fichiers ont été corrigés avec ceux d’un message plus récent.
reason.duplicate:
  en: The same message was read already.
  fr: Le même message a déjà été lu.
reason.fragment:
  en: It pastes a few lines of code, far fewer than the script sent before.
  fr: Il recopie quelques lignes de code, bien moins que le script envoyé auparavant.
reason.no-script:
  en: It holds nothing that this assignment grades.
  fr: Il ne contient rien que ce devoir évalue.
reason.unrelated:
  en: It holds no work, and does not come from a known student.
  fr: Il ne contient aucun travail, et ne vient pas d’un étudiant connu.
reason.auto-reply:
  en: It is an automatic reply or a delivery report.
  fr: C’est une réponse automatique ou un avis de remise.
reason.from-instructor:
  en: It comes from an instructor.
  fr: Il vient d’un enseignant.
gradebook.name:
  en: Name
  fr: Nom
gradebook.email:
  en: Email
  fr: Courriel
gradebook.number:
  en: Student number
  fr: N° étudiant
gradebook.section:
  en: Group
  fr: Groupe
gradebook.grade:
  en: Grade
  fr: Note
gradebook.out-of:
  en: Out of
  fr: Sur
gradebook.status:
  en: Status
  fr: État
gradebook.late:
  en: Late
  fr: En retard
gradebook.penalty:
  en: Penalty
  fr: Pénalité
gradebook.submission:
  en: Submission
  fr: Rendu
gradebook.final:
  en: final
  fr: définitive
gradebook.provisional:
  en: provisional
  fr: provisoire
gradebook.conflict:
  en: conflict
  fr: conflit
gradebook.unplaced:
  en: not placed
  fr: non rattaché
gradebook.absent:
  en: no submission
  fr: sans rendu
gradebook.set-aside:
  en: set aside
  fr: mis de côté
gradebook.yes:
  en: yes
  fr: oui
gradebook.or:
  en: or
  fr: ou
gradebook.range:
  en: "{low} to {high}"
  fr: "{low} à {high}"
report.rename:
  en: This is your report. To read it, rename this file report.html and open it in a browser.
  fr: Ceci est votre rapport. Pour le lire, renommez ce fichier report.html et ouvrez-le dans un navigateur.
report.hidden:
  en: The details of this criterion are hidden until your instructor releases them.
  fr: Le détail de ce critère reste masqué tant que votre enseignant ne l’a pas publié.
report.variant:
  en: variant {variant}
  fr: variante {variant}
report.model:
  en: Model answer
  fr: Corrigé
output.ungraded:
  en: Nothing has been graded in {folder}. Give the folder that was the `--out` of `grader grade`.
  fr: Rien n’a été corrigé dans {folder}. Indiquez le dossier qui a servi de `--out` à `grader grade`.
class.recheck-badge:
  en: resubmitted since marked
  fr: renvoyé depuis la notation
class.left-out:
  en: not for {names}
  fr: ne compte pas pour {names}
class.marking: {en: Marking page, fr: Page de notation}
class.marking-closed:
  en: It is not open. Run `grader review` on this folder, then follow the link again.
  fr: Elle n’est pas ouverte. Lancez `grader review` sur ce dossier, puis suivez de nouveau le lien.
class.mark-these: {en: Mark them, fr: Les noter}
class.open: {en: mark, fr: noter}
class.decide: {en: Decide, fr: Trancher}
class.their-page: {en: Open in the marking page, fr: Ouvrir dans la page de notation}
class.passed: {en: "{share}% passed", fr: "{share} % réussis"}
class.wrong: {en: "{share}% wrong", fr: "{share} % faux"}
class.fixes: {en: Commonest fixes, fr: Corrections les plus fréquentes}
class.only:
  en: "Only those who lose points on:"
  fr: "Seulement ceux qui perdent des points sur :"
class.everyone: {en: Show everyone, fr: Tout afficher}
class.nobody: {en: Nobody matches., fr: Personne ne correspond.}
class.doubt-badge: {en: work to choose, fr: travail à choisir}
gradebook.recheck:
  en: to recheck
  fr: à revérifier
reply.subject:
  en: "{title}: your grade"
  fr: "{title} : votre note"
reply.file:
  en: report.html
  fr: rapport.html
reply.hello:
  en: Hello,
  fr: Bonjour,
reply.grade:
  en: Your grade for “{title}” is {grade}.
  fr: Votre note pour « {title} » est de {grade}.
reply.provisional:
  en: "Your grade for “{title}” is provisional: {grade}. Part of your work has yet to be marked."
  fr: "Votre note pour « {title} » est provisoire : {grade}. Une partie de votre travail reste à noter."
reply.fixes:
  en: "What to fix first:"
  fr: "À corriger en premier :"
reply.comments:
  en: "Comments:"
  fr: "Commentaires :"
reply.attached:
  en: The attached report gives the details. Open it in a web browser.
  fr: Le rapport joint donne le détail. Ouvrez-le dans un navigateur.
terminal.rechecks:
  en: "{count} {count:submission has|submissions have} changed since you marked {count:it|them}"
  fr: "{count} {count:rendu a|rendus ont} changé depuis votre notation"
terminal.review:
  en: "To settle what is left: `grader review {folder}`"
  fr: "Pour trancher ce qui reste : `grader review {folder}`"
