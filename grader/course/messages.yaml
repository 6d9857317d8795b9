course.not-found:
  en: "{path} is not a course: it has no `exercises/course.yaml`."
  fr: "{path} n’est pas un cours : il n’y a pas de fichier `exercises/course.yaml`."
course.no-assignment:
  en: "`{name}` is neither an assignment nor an exercise of this course. Its assignments: {known}."
  fr: "`{name}` n’est ni un devoir ni un exercice de ce cours. Ses devoirs : {known}."
spec.at:
  en: "{file}, line {line}: {problem}"
  fr: "{file}, ligne {line} : {problem}"
spec.not-text:
  en: this is not a text file. Save it as UTF-8.
  fr: ce n’est pas un fichier texte. Enregistrez-le en UTF-8.
spec.not-mapping:
  en: "expected lines of the form `key: value`."
  fr: "il faut des lignes de la forme `clé: valeur`."
spec.yaml:
  en: this is not valid YAML ({problem}). Check the indentation and the quotes.
  fr: ce n’est pas du YAML valide ({problem}). Vérifiez l’indentation et les guillemets.
spec.repeated:
  en: "`{key}` is given twice. Remove or rename one."
  fr: "`{key}` figure deux fois. Supprimez ou renommez l’un des deux."
spec.missing:
  en: "`{key}` is missing. Add it."
  fr: "il manque `{key}`. Ajoutez-le."
spec.unknown:
  en: "`{key}` is not a setting here. Remove it."
  fr: "`{key}` n’est pas un réglage connu ici. Supprimez-le."
spec.misspelt:
  en: "`{key}` is not a setting here. Did you mean `{known}`?"
  fr: "`{key}` n’est pas un réglage connu ici. Vouliez-vous écrire `{known}` ?"
spec.invalid:
  en: "`{key}` has a wrong value ({problem})."
  fr: "la valeur de `{key}` ne convient pas ({problem})."
spec.no-exercise:
  en: no spec has the id `{id}`. Correct the id or add the spec.
  fr: aucun exercice n’a l’identifiant `{id}`. Corrigez-le ou ajoutez l’exercice.
spec.no-check:
  en: "each criterion needs a `check`, among {known}."
  fr: "chaque critère demande un `check`, parmi {known}."
spec.no-mistake:
  en: "`course.yaml` has no mistake `{id}`. Correct the id or describe the mistake there."
  fr: "`course.yaml` ne décrit pas l’erreur `{id}`. Corrigez l’identifiant ou ajoutez-la."
spec.statement:
  en: the statement cannot be filled in from the data ({problem}).
  fr: l’énoncé ne peut pas être complété avec les données ({problem}).
spec.no-solver:
  en: "`{name}` cannot be loaded ({problem})."
  fr: "`{name}` ne peut pas être chargé ({problem})."
spec.unsolved:
  en: "`{name}` cannot work with these data ({problem})."
  fr: "`{name}` ne peut pas traiter ces données ({problem})."
spec.unanswered:
  en: "with these data, `{name}` gives no answer for `{key}`. Remove the criterion or change the data."
  fr: "avec ces données, `{name}` ne répond pas à `{key}`. Supprimez le critère ou modifiez les données."
spec.needs:
  en: "`{key}` is not an earlier criterion of this exercise. Correct the key, or move that criterion up."
  fr: "`{key}` n’est pas un critère précédent de cet exercice. Corrigez la clé, ou remontez ce critère."
statement.functions:
  en: "Hand in `{file}`, which defines:"
  fr: "Rendez `{file}`, qui définit :"
statement.class: {en: The class, fr: La classe}
statement.attributes:
  en: "The {count:attribute|attributes} {names}"
  fr: "{count:L’attribut|Les attributs} {names}"
statement.script:
  en: "Hand in `{file}`."
  fr: "Rendez `{file}`."
course.exists:
  en: "{path} already exists, so nothing was written. Choose another folder."
  fr: "{path} existe déjà : rien n’a été écrit. Choisissez un autre dossier."
course.created:
  en: |-
    A course was written in {path}. Edit its `exercises` and `reference` folders. To try it:
      `grader verify --course {course}`
      `grader check {sample} --assignment week1 --course {course}`
  fr: |-
    Un cours a été écrit dans {path}. Modifiez ses dossiers `exercises` et `reference`. Pour l’essayer :
      `grader verify --course {course}`
      `grader check {sample} --assignment week1 --course {course}`
spec.no-file:
  en: "there is no file `{file}`. Give its path from this spec's folder."
  fr: "il n’y a pas de fichier `{file}`. Donnez son chemin depuis le dossier de cet exercice."
spec.check-taken:
  en: "`{name}` is a built-in check. Give yours another name."
  fr: "`{name}` est un `check` déjà fourni. Donnez un autre nom au vôtre."
spec.not-a-check:
  en: "`{name}` must be a subclass of `Check`, with a `run` method and a `model` that extends `Criterion`."
  fr: "`{name}` doit être une sous-classe de `Check`, avec une méthode `run` et un `model` qui étend `Criterion`."
spec.file-outside:
  en: "`{file}` must lie within `exercises/`, and no part of its path may start with a dot. Move it there."
  fr: "`{file}` doit se trouver dans `exercises/`, sans qu’aucun nom de son chemin commence par un point. Déplacez-le."
spec.file-private:
  en: "`{file}` is one of the course's specs, settings or test suites, and students can read all that `files` lists. Leave it out."
  fr: "`{file}` est un exercice, un réglage ou une suite de tests du cours, et les étudiants peuvent lire tout ce que liste `files`. Retirez-le."
spec.file-is-work:
  en: "`{file}` is what students hand in, and a file of `files` would replace theirs. Remove it from the list."
  fr: "`{file}` est le fichier que rendent les étudiants, et celui de `files` remplacerait le leur. Retirez-le de la liste."
spec.files-too-big:
  en: these files hold more than {megabytes} MB. Hand out a smaller sample.
  fr: ces fichiers dépassent {megabytes} Mo. Distribuez un échantillon plus petit.
course.no-library:
  en: "This course needs `{name}`, which Python cannot find on this machine, so nothing was graded. Install it with pip beside Gradewell. In `libraries`, a library goes by the name that is imported, such as `sklearn`."
  fr: "Ce cours a besoin de `{name}`, que Python ne trouve pas sur cette machine : rien n’a été corrigé. Installez cette bibliothèque avec pip, à côté de Gradewell. Dans `libraries`, une bibliothèque porte le nom sous lequel on l’importe, comme `sklearn`."
course.files-clash:
  en: "Two exercises of this assignment hand out different files named `{file}`. Rename one."
  fr: "Deux exercices de ce devoir distribuent des fichiers différents nommés `{file}`. Renommez l’un des deux."
spec.unknown-check:
  en: "there is no check named `{name}`. Choose among {known}."
  fr: "aucun `check` ne s’appelle `{name}`. Choisissez parmi {known}."
spec.odd-space:
  en: there is a tab or a no-break space here. Use plain spaces.
  fr: il y a ici une tabulation ou une espace insécable. Utilisez des espaces ordinaires.
extends.not-a-folder:
  en: "{path} is a pack or a file. Give the folder of a whole course, or `bundled`."
  fr: "{path} est un pack ou un fichier. Indiquez le dossier d’un cours complet, ou `bundled`."
extends.cycle:
  en: "this course ends up extending itself: {chain}."
  fr: "ce cours finit par s’étendre lui-même : {chain}."
extends.no-exercise:
  en: "the course that this one extends has no exercise `{id}`. The closest: {known}. A new exercise needs a `title` and a `statement`."
  fr: "le cours que celui-ci étend n’a pas d’exercice `{id}`. Les plus proches : {known}. Un nouvel exercice demande un `title` et un `statement`."
extends.no-entry:
  en: "the course that this one extends has no `{key}` here. The closest: {known}. A new one needs a `title`."
  fr: "le cours que celui-ci étend n’a pas de `{key}` ici. Les plus proches : {known}. Pour en ajouter un, donnez-lui un `title`."
extends.blank:
  en: "`{key}` has no value. Indent what changes under it, or write `{key}: null` to remove it."
  fr: "`{key}` n’a pas de valeur. Indentez dessous ce qui change, ou écrivez `{key}: null` pour le retirer."
extends.borrowed:
  en: "`{id}` lends its data to {users}. Keep it, and leave it out of the assignment’s `exercises`."
  fr: "`{id}` prête ses données à {users}. Gardez-le, et retirez-le de la liste `exercises` du devoir."
extends.file-taken:
  en: "this new exercise’s file has the same name as {file}. Rename it."
  fr: "le fichier de ce nouvel exercice porte le même nom que {file}. Renommez-le."
extends.move-spec:
  en: "`{file}` cannot be laid beside the spec that this one changes. Move this spec and its files to `{folder}/`, where a file replaces the one of the same name."
  fr: "`{file}` ne peut pas être placé à côté de l’exercice que celui-ci modifie. Déplacez ce fichier YAML et ses fichiers dans `{folder}/`, où un fichier remplace celui du même nom."
extends.message:
  en: "`{id}` changes no message of the course that this one extends, or is not a text. A new message has a text under `en` and one under `fr`."
  fr: "`{id}` ne modifie aucun message du cours que celui-ci étend, ou n’est pas un texte. Un nouveau message a un texte sous `en` et un sous `fr`."
extends.no-mistake:
  en: "this exercise names no mistake `{id}`. The closest: {known}."
  fr: "cet exercice ne connaît pas d’erreur `{id}`. Les plus proches : {known}."
