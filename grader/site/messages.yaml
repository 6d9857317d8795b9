site.try:
  en: To try it, run `python -m http.server --directory {folder}`. To publish it, copy the folder to any web space.
  fr: Pour l’essayer, lancez `python -m http.server --directory {folder}`. Pour le publier, copiez le dossier sur n’importe quel espace web.
site.not-ours:
  en: '{file} exists and is not part of a Gradewell site. Choose another `--out`, or remove it.'
  fr: '{file} existe et ne fait pas partie d’un site Gradewell. Choisissez un autre `--out`, ou supprimez-le.'
site.not-fetched:
  en: '`{tool}` could not get the site’s libraries: {problem}'
  fr: '`{tool}` n’a pas pu obtenir les bibliothèques du site : {problem}'
site.not-as-pinned:
  en: '{file} could not be had as this release pins it: the download is missing or differs.'
  fr: '{file} n’a pas pu être obtenu tel que cette version le fixe : le téléchargement manque ou diffère.'
site.check:
  en: Check
  fr: Vérifier
site.check-all:
  en: Check everything
  fr: Tout vérifier
site.stop:
  en: Stop
  fr: Arrêter
site.stopped:
  en: Stopped.
  fr: Vérification arrêtée.
site.download:
  en: Download to hand in
  fr: Télécharger pour rendre
site.result:
  en: Result
  fr: Résultat
site.stale:
  en: Your work has changed since this check.
  fr: Votre travail a changé depuis cette vérification.
site.files:
  en: Your files
  fr: Vos fichiers
site.editor:
  en: Your script
  fr: Votre script
site.placeholder:
  en: Type your script here, or drop a .py file, a notebook or a zip on this page.
  fr: Tapez votre script ici, ou déposez sur cette page un fichier .py, un notebook ou un zip.
site.keys:
  en: Ctrl+Enter checks. Tab indents; Esc then Tab leaves the editor.
  fr: Ctrl+Entrée vérifie. Tab indente ; Échap puis Tab quitte l’éditeur.
site.all:
  en: Check all and hand in
  fr: Tout vérifier et rendre
site.all.explained:
  en: 'Check all the exercises together, then download the one file that holds your work. This page sends nothing: hand the file in as your instructor asked.'
  fr: 'Vérifiez tous les exercices ensemble, puis téléchargez le fichier qui réunit votre travail. Cette page n’envoie rien : rendez ce fichier comme votre enseignant l’a demandé.'
site.next:
  en: Next exercise
  fr: Exercice suivant
site.group.address:
  en: Each group has its own data. Give the address under which one of you is enrolled.
  fr: Chaque groupe a ses propres données. Donnez l’adresse d’inscription de l’un d’entre vous.
site.group.id:
  en: Each group has its own data. Give the name that your instructor gave your group.
  fr: Chaque groupe a ses propres données. Donnez le nom que votre enseignant a attribué à votre groupe.
site.group.show:
  en: Show our data
  fr: Voir nos données
site.group.first:
  en: This exercise will show once you have said which group is yours.
  fr: Cet exercice s’affichera quand vous aurez indiqué votre groupe.
site.no-variant:
  en: This site has no data for “{variant}”. Check the spelling, or ask your instructor.
  fr: Ce site n’a pas de données pour « {variant} ». Vérifiez l’orthographe, ou demandez à votre enseignant.
site.practice:
  en: These data are for practice, not for handing in.
  fr: 'Ces données servent à s’entraîner : elles ne sont pas à rendre.'
site.own-data:
  en: Back to the assignment’s data
  fr: Revenir aux données du devoir
site.new-data:
  en: Practise on new data
  fr: S’entraîner sur d’autres données
site.graded:
  en: What is graded
  fr: Ce qui est noté
site.given:
  en: 'Files that come with the exercise:'
  fr: 'Fichiers fournis avec l’exercice :'
site.your-script:
  en: Your script
  fr: Votre script
site.your-answers:
  en: Your answers
  fr: Vos réponses
site.open-script:
  en: Open files…
  fr: Ouvrir des fichiers…
site.open-sheet:
  en: Open a file…
  fr: Ouvrir un fichier…
site.private:
  en: Your work stays in this browser, and is sent nowhere. The grade that counts is your instructor’s.
  fr: Votre travail reste dans ce navigateur et n’est envoyé nulle part. La note qui compte est celle de votre enseignant.
site.erase:
  en: Erase my work
  fr: Effacer mon travail
site.prose:
  en: Answer in your own words. Your instructor will read it.
  fr: Répondez avec vos mots. Votre enseignant vous lira.
site.if-yes:
  en: If yes, the evidence
  fr: Si oui, la preuve
site.if-no:
  en: If no, the evidence
  fr: Si non, la preuve
site.read-as:
  en: Read as
  fr: Lu comme
site.left-out:
  en: 'Line {line} (`{name}`) was not loaded: it answers no question.'
  fr: 'La ligne {line} (`{name}`) n’a pas été chargée : elle ne répond à aucune question.'
site.nothing:
  en: There is nothing to hand in yet.
  fr: Il n’y a encore rien à rendre.
site.fault:
  en: 'The checker failed. It is not your fault: tell your instructor.'
  fr: 'Le vérificateur a échoué. Vous n’y êtes pour rien : prévenez votre enseignant.'
site.not-here:
  en: This cannot be checked here. {reason}
  fr: Ce point ne peut pas être vérifié ici. {reason}
site.not-here.library:
  en: Your browser could not load {names}.
  fr: Votre navigateur n’a pas pu charger {names}.
site.not-here.browser:
  en: 'This browser cannot run scripts: try a recent Chrome or Edge.'
  fr: 'Ce navigateur ne peut pas exécuter de script : essayez un Chrome ou un Edge récent.'
site.not-here.time:
  en: Your script was stopped after {seconds} seconds. Either it never ends, or this device is too slow for it.
  fr: Votre script a été arrêté au bout de {seconds} secondes. Soit il ne se termine jamais, soit cet appareil est trop lent pour lui.
site.not-here.start:
  en: Python could not be loaded. Check your connection, and try again.
  fr: Python n’a pas pu être chargé. Vérifiez votre connexion, puis réessayez.
site.not-here.crash:
  en: Your script needs more memory, or deeper calls, than this browser allows.
  fr: Votre script demande plus de mémoire, ou des appels plus profonds, que ce navigateur n’en permet.
site.not-here.overflow:
  en: In a browser, `sys.maxsize` and an array’s whole numbers stop at two billion, and this needs larger ones. `grader check` can check it on your computer.
  fr: Dans un navigateur, `sys.maxsize` et les entiers d’un tableau s’arrêtent à deux milliards, et il faut ici de plus grands nombres. `grader check` peut le vérifier sur votre ordinateur.
site.not-here.count:
  en: '{count} of the criteria cannot be checked here. The grade shown leaves {count:it|them} out, so your real grade may differ.'
  fr: '{count} des critères ne {count:peut|peuvent} pas être {count:vérifié|vérifiés} ici. La note affichée n’en tient pas compte : votre vraie note peut être différente.'
site.page.starting:
  en: Loading the checker. This takes a few seconds, once.
  fr: Chargement du vérificateur. Il faut quelques secondes, une seule fois.
site.page.loading:
  en: Loading {library}…
  fr: Chargement de {library}…
site.page.reading:
  en: Reading your work…
  fr: Lecture de votre travail…
site.page.working:
  en: Checking…
  fr: Vérification…
site.page.checking:
  en: Checking {exercise}…
  fr: Vérification de {exercise}…
site.page.running:
  en: Running your script…
  fr: Exécution de votre script…
site.page.checked:
  en: 'Checked: {grade}'
  fr: 'Vérifié : {grade}'
site.page.loaded:
  en: Loaded.
  fr: Chargé.
site.page.downloaded:
  en: Downloaded {file}. Remember to hand it in.
  fr: '{file} est téléchargé. Pensez à le rendre.'
site.page.practice-file:
  en: This file holds your answers on practice data. To hand in, go back to the assignment’s data first.
  fr: Ce fichier contient vos réponses sur des données d’entraînement. Pour rendre votre travail, revenez d’abord aux données du devoir.
site.page.no-engine:
  en: The checker could not be loaded, so your work cannot be checked here. Check your connection, and try again.
  fr: 'Le vérificateur n’a pas pu être chargé : votre travail ne peut pas être vérifié ici. Vérifiez votre connexion, puis réessayez.'
site.page.no-page:
  en: This page could not be loaded. Check your connection, and try again.
  fr: Cette page n’a pas pu être chargée. Vérifiez votre connexion, puis réessayez.
site.page.not-kept:
  en: This browser cannot keep your latest work. Download it before you leave.
  fr: Ce navigateur ne peut pas conserver vos dernières modifications. Téléchargez votre travail avant de partir.
site.page.too-big:
  en: '{file} is larger than {megabytes} MB.'
  fr: '{file} dépasse {megabytes} Mo.'
site.page.unreadable:
  en: '{file} cannot be read. If it is a folder, zip it or choose the files in it.'
  fr: '{file} est illisible. Si c’est un dossier, compressez-le en zip ou choisissez les fichiers qu’il contient.'
site.page.nothing-found:
  en: No work for this assignment was found there.
  fr: Aucun travail pour ce devoir n’y a été trouvé.
site.page.replaced:
  en: What you opened has replaced part of your work.
  fr: Ce que vous avez ouvert a remplacé une partie de votre travail.
site.page.remove:
  en: Remove {file}
  fr: Retirer {file}
site.page.removed:
  en: '{file} was removed.'
  fr: '{file} a été retiré.'
site.page.erased:
  en: Your work was erased from this browser.
  fr: Votre travail a été effacé de ce navigateur.
site.page.undo:
  en: Undo
  fr: Annuler
site.page.dismiss:
  en: Close
  fr: Fermer
site.page.notebook:
  en: This file cannot be edited here. Change it in your own editor, then open it again.
  fr: Ce fichier ne se modifie pas ici. Changez-le dans votre éditeur, puis rouvrez-le.
site.page.data:
  en: This file goes with your script, which can open it.
  fr: Ce fichier accompagne votre script, qui peut l’ouvrir.
site.not-served:
  en: The checker has not started. It needs JavaScript, and this page must come from a web address, not from a file.
  fr: Le vérificateur n’a pas démarré. Il demande JavaScript, et cette page doit venir d’une adresse web, non d’un fichier.
site.read-yes:
  en: "yes"
  fr: oui
site.read-no:
  en: "no"
  fr: non
site.twice:
  en: "`{name}` is answered again on line {line}. Both answers are in its field: keep one."
  fr: "`{name}` reçoit une autre réponse à la ligne {line}. Les deux sont dans son champ : n’en gardez qu’une."
site.page.checked-in-part:
  en: Checked in part. Your instructor will check the rest.
  fr: Vérifié en partie. Votre enseignant vérifiera le reste.
site.exercises:
  en: Exercises
  fr: Exercices
