intake.outside:
  en: "`{file}` was left out: its path leads outside the submission."
  fr: "`{file}` a été écarté : son chemin sort du rendu."
intake.long-name:
  en: "`{file}` was left out: its name is too long, or it lies too many folders deep."
  fr: "`{file}` a été écarté : son nom est trop long, ou il est enfoui sous trop de dossiers."
intake.link:
  en: "`{file}` was left out: it is a link or a device, not a file."
  fr: "`{file}` a été écarté : c’est un lien ou un périphérique, pas un fichier."
intake.sealed:
  en: "`{file}` is a type of archive that cannot be opened here. A zip archive can, and so can plain files."
  fr: "`{file}` est un type d’archive qui ne peut pas être ouvert ici. Il faut une archive zip, ou les fichiers eux-mêmes."
intake.encrypted:
  en: "`{file}` is protected by a password, so it could not be opened."
  fr: "`{file}` est protégé par un mot de passe : il n’a pas pu être ouvert."
intake.unreadable:
  en: "`{file}` could not be read ({cause})."
  fr: "`{file}` n’a pas pu être lu ({cause})."
intake.big-file:
  en: "`{file}` was left out: it is larger than {limit} MB."
  fr: "`{file}` a été écarté : il dépasse {limit} Mo."
intake.deep-archive:
  en: "`{file}` was left out: archives are opened only {limit} levels deep."
  fr: "`{file}` a été écarté : les archives ne sont ouvertes que sur {limit} niveaux."
intake.big-submission:
  en: The submission is larger than {limit} MB once unpacked, so it was not read.
  fr: Le rendu dépasse {limit} Mo une fois décompressé ; il n’a pas été lu.
intake.many-files:
  en: The submission holds more than {limit} files, so it was not read.
  fr: Le rendu contient plus de {limit} fichiers ; il n’a pas été lu.
intake.stripped:
  en: A mail system removed or emptied the attachment. A zip archive, or a name ending in `.py.txt`, usually gets through.
  fr: Une messagerie a retiré ou vidé la pièce jointe. Une archive zip, ou un nom en `.py.txt`, passe en général.
intake.only-link:
  en: "The work seems to be behind a link, and links are never followed: `{link}`"
  fr: "Le travail semble se trouver derrière un lien, et les liens ne sont jamais suivis : `{link}`"
source.not-found:
  en: "{path} does not exist."
  fr: "{path} n’existe pas."
source.empty:
  en: "{path} holds no submission and no message."
  fr: "{path} ne contient ni rendu ni message."
source.unknown:
  en: "{path} is not a folder, a mailbox, a message or a download from Moodle or Canvas."
  fr: "{path} n’est ni un dossier, ni une boîte aux lettres, ni un message, ni un téléchargement de Moodle ou de Canvas."
source.archive:
  en: "{path} is not a download from Moodle or Canvas. If it holds a class, unpack it and grade the folder. If it is one submission, use `grader check`, or put it in a folder."
  fr: "{path} n’est pas un téléchargement de Moodle ou de Canvas. S’il contient une classe, décompressez-le et corrigez le dossier. Si c’est un seul rendu, utilisez `grader check`, ou placez-le dans un dossier."
platform.stray:
  en: Its name is not that of a participant's file.
  fr: Son nom n’est pas celui d’un fichier de participant.
platform.unplaced:
  en: "The download does not say who is behind each submission, as with groups or anonymous marking, so {count} {count:student|students} could not be placed: {names}. A roster whose `Group` column has the platform’s group names places their members."
  fr: "Le téléchargement ne dit pas qui se trouve derrière chaque rendu (groupes ou évaluation anonyme) : {count} {count:étudiant n’a pas pu être rattaché|étudiants n’ont pas pu être rattachés} à un rendu, à savoir {names}. Une liste dont la colonne `Groupe` porte les noms des groupes de la plateforme permet d’en rattacher les membres."
schedule.untimed:
  en: "{count} {count:submission has|submissions have} no time of arrival, so the deadline was not applied to {count:it|them}."
  fr: "{count} {count:rendu n’a|rendus n’ont} pas d’heure d’arrivée : la date limite ne {count:lui|leur} a pas été appliquée."
schedule.stranger:
  en: "`{address}` has an extension, but is neither on the roster nor in a submission. Check the address."
  fr: "`{address}` bénéficie d’un délai, mais ne figure ni dans la liste ni dans un rendu. Vérifiez l’adresse."
table.at:
  en: "{file}, row {row}: {problem}"
  fr: "{file}, ligne {row} : {problem}"
table.format:
  en: "{file} is neither a CSV file nor an Excel workbook (`.xlsx`). Save it in one of these formats."
  fr: "{file} n’est ni un fichier CSV ni un classeur Excel (`.xlsx`). Enregistrez-le dans l’un de ces formats."
table.too-large:
  en: "{file} is too large for a list of students: the limits are {size} MB and {rows} rows."
  fr: "{file} est trop gros pour une liste d’étudiants : les limites sont de {size} Mo et {rows} lignes."
roster.empty:
  en: "{file} lists no student. It needs a row of column names, such as `Last name`, `First name` and `Email`, then one row per student."
  fr: "{file} ne contient aucun étudiant. Il faut une ligne de titres, comme `Nom`, `Prénom` et `Courriel`, puis une ligne par étudiant."
roster.no-header:
  en: no row of column names comes before this one. Add one, such as `Last name`, `First name`, `Email`.
  fr: aucune ligne de titres ne précède celle-ci. Ajoutez-en une, par exemple `Nom`, `Prénom`, `Courriel`.
roster.half-name:
  en: only one part of the name has a column that is recognised. Call them `Last name` and `First name`, or use one column `Full name`.
  fr: une seule partie du nom a une colonne reconnue. Appelez-les `Nom` et `Prénom`, ou utilisez une seule colonne `Nom complet`.
roster.twice:
  en: two columns are called `{column}`. Keep one student per row.
  fr: deux colonnes s’appellent `{column}`. Gardez un seul étudiant par ligne.
roster.address:
  en: "`{text}` is not a mail address. Correct it, or empty the cell."
  fr: "`{text}` n’est pas une adresse électronique. Corrigez-la, ou videz la cellule."
roster.shifted:
  en: the address is not in its column. Check the separators of this row.
  fr: l’adresse n’est pas dans sa colonne. Vérifiez les séparateurs de cette ligne.
roster.quote:
  en: a cell runs over several lines and holds an address. Check for a quotation mark that is not closed.
  fr: une cellule s’étend sur plusieurs lignes et contient une adresse. Cherchez un guillemet qui n’est pas refermé.
roster.shared:
  en: "`{address}` is given to both {names}. Correct one of them."
  fr: "`{address}` est attribuée à la fois à {names}. Corrigez l’une des deux lignes."
roster.skipped:
  en: "`{text}` was not taken for a student."
  fr: "`{text}` n’a pas été pris pour un étudiant."
roster.homonyms:
  en: The work names {name}, but several students have that name, so none was added.
  fr: "Le travail cite {name}, mais plusieurs étudiants portent ce nom : aucun n’a été ajouté."
worksheet.unknown:
  en: "{file} is neither a Moodle grading worksheet (in English or French) nor a Canvas gradebook. Use the file as you downloaded it."
  fr: "{file} n’est ni un formulaire d’évaluation de Moodle (en français ou en anglais) ni un carnet de notes de Canvas. Utilisez le fichier tel que vous l’avez téléchargé."
worksheet.column:
  en: say with `--column` which assignment to fill in, among {columns}.
  fr: indiquez par `--column` le devoir à remplir, parmi {columns}.
worksheet.maximum:
  en: the maximum grade `{text}` is not a positive number. Only assignments graded in points can be filled in.
  fr: la note maximale `{text}` n’est pas un nombre positif. Seuls les devoirs notés en points peuvent être remplis.
worksheet.scale:
  en: "In {file} the assignment is graded on a scale ({levels}), and only points can be filled in. In Moodle, set its grade type to Point and download the worksheet again. Or give this file as `--roster`, and enter the grades yourself."
  fr: "Dans {file}, le devoir est noté selon un barème ({levels}), or seuls des points peuvent être reportés. Dans Moodle, choisissez le type de note Point et téléchargez à nouveau le formulaire. Ou bien donnez ce fichier à `--roster`, et saisissez les notes vous-même."
worksheet.identifier:
  en: "`{text}` is not an identifier such as `Participant 123`."
  fr: "`{text}` n’est pas un identifiant de la forme `Participant 123`."
worksheet.repeated:
  en: the participant {id} is listed twice. Remove one of the rows.
  fr: le participant {id} figure deux fois. Supprimez l’une des lignes.
worksheet.unseated:
  en: "{count} {count:submission matches|submissions match} no row of the worksheet: {ids}."
  fr: "{count} {count:rendu ne correspond|rendus ne correspondent} à aucune ligne du formulaire : {ids}."
worksheet.no-maximum:
  en: "{file} has no `Points Possible` row, so grades are filled in out of {out_of}."
  fr: "{file} n’a pas de ligne `Points Possible` : les notes sont donc reportées sur {out_of}."
own.companions:
  en: "{files} {count:is|are} part of this work, and {count:was|were} checked with it. Remember to hand {count:it|them} in too."
  fr: "{files} {count:fait|font} partie de ce travail, et {count:a été vérifié|ont été vérifiés} avec le reste. Pensez à {count:le|les} rendre aussi."
own.no-path:
  en: "Name the file to check, as in `grader check {example}`."
  fr: "Indiquez le fichier à vérifier, comme dans `grader check {example}`."
own.misspelt:
  en: "There is no `{path}`. Did you mean `{close}`?"
  fr: "`{path}` n’existe pas. Vouliez-vous dire `{close}` ?"
own.not-found:
  en: "There is no `{path}`. You are in the folder {folder}: go to the one that holds your work with `cd`. A name with spaces needs double quotes around it."
  fr: "`{path}` n’existe pas. Vous êtes dans le dossier {folder} : allez dans celui de votre travail avec `cd`. Un nom qui contient des espaces s’écrit entre guillemets doubles."
intake.taken-for:
  en: "`{file}` was graded as `{program}`. Next time, give it that name."
  fr: "`{file}` a été corrigé en tant que `{program}`. La prochaine fois, donnez-lui ce nom."
intake.label:
  en: "`{file}`"
  fr: "`{file}`"
intake.doubt.unread:
  en: "Part of the work could not be read, so your instructor will decide. {cause}"
  fr: "Une partie du travail n’a pas pu être lue : votre enseignant tranchera. {cause}"
intake.doubt.unread-mail:
  en: "The work in the message “{subject}” could not be read, so your instructor will decide. {cause}"
  fr: "Le travail joint au message « {subject} » n’a pas pu être lu : votre enseignant tranchera. {cause}"
intake.doubt.assignment:
  en: This work may be meant for another assignment, so your instructor will decide.
  fr: "Ce travail est peut-être destiné à un autre devoir : votre enseignant tranchera."
memory.other-assignment:
  en: "{folder} holds the grades of the assignment `{held}`. Give another `--out` folder for `{asked}`. Nothing was changed."
  fr: "{folder} contient les notes du devoir `{held}`. Indiquez un autre dossier `--out` pour `{asked}`. Rien n’a été modifié."
memory.restored:
  en: "No longer in the sources, and graded from the output folder's own copy: {names}. `--forget ID` drops such work."
  fr: "{count:Ce rendu n’est|Ces rendus ne sont} plus dans les sources, et {count:reste corrigé|restent corrigés} d’après la copie du dossier de résultats : {names}. `--forget ID` retire un tel rendu."
memory.more:
  en: "{count} more"
  fr: "{count} {count:autre|autres}"
memory.lost:
  en: "Work that was graded is no longer in the sources, and the output folder has no copy of it: {names}. Give its source again, or drop it with `--forget ID`. No grade was changed."
  fr: "Du travail déjà corrigé n’est plus dans les sources, et le dossier de résultats n’en a pas de copie : {names}. Indiquez de nouveau sa source, ou retirez-le avec `--forget ID`. Aucune note n’a été modifiée."
memory.table:
  en: "{folder} was graded with `{option}`, by a release that kept no copy of that file. Give it once more."
  fr: "{folder} a été corrigé avec `{option}`, par une version qui ne gardait pas de copie de ce fichier. Indiquez-le une dernière fois."
memory.unknown:
  en: "{folder} remembers nothing under `{name}`. `--forget` takes a submission's id, an address of the staff, or the path of the roster or the worksheet."
  fr: "{folder} n’a rien gardé sous le nom `{name}`. `--forget` attend l’identifiant d’un rendu, une adresse de l’équipe, ou le chemin de la liste ou du formulaire."
changes.grade:
  en: "{name} (`{id}`): {old} → {new}, because {why}."
  fr: "{name} (`{id}`) : {old} → {new}, car {why}."
changes.same-grade:
  en: "{name} (`{id}`): still {old}, but {why}."
  fr: "{name} (`{id}`) : toujours {old}, mais {why}."
changes.removed:
  en: "{name} (`{id}`): had {old}, and is no longer graded, because {why}."
  fr: "{name} (`{id}`) : ce rendu, noté {old}, n’est plus corrigé, car {why}."
changes.message:
  en: another message counts (“{subject}”)
  fr: un autre message est retenu (« {subject} »)
changes.files:
  en: the files have changed
  fr: les fichiers ont changé
changes.doubt:
  en: you have a choice to make about which work counts
  fr: il vous revient de choisir le travail à retenir
changes.penalty:
  en: the late penalty went from {old} to {new}
  fr: la pénalité de retard passe de {old} à {new}
changes.late:
  en: the work is now late
  fr: le travail est désormais en retard
changes.on-time:
  en: the work is now on time
  fr: le travail est désormais à l’heure
changes.members:
  en: the work now counts for {names}
  fr: le travail compte désormais pour {names}
changes.course:
  en: it was checked again, with today's course and grader
  fr: il a été vérifié de nouveau, avec le cours et le correcteur actuels
changes.marks:
  en: your marks or the assignment's settings have changed
  fr: vos notes ou les réglages du devoir ont changé
changes.regrouped:
  en: its work now counts under {ids}
  fr: son travail compte désormais sous {ids}
changes.set-aside:
  en: it is now set aside ({reason})
  fr: il est désormais mis de côté ({reason})
changes.forgotten:
  en: "`--forget` dropped it"
  fr: "`--forget` l’a retiré"
class.other-mail:
  en: "{count} {count:message is|messages are} for other assignments"
  fr: "{count} {count:message concerne|messages concernent} d’autres devoirs"
