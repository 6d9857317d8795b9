check.which:
  en: "These files do not show which assignment they are for. Add `--assignment NAME`. The names are {known}."
  fr: "Ces fichiers n’indiquent pas à quel devoir ils répondent. Ajoutez `--assignment NOM`. Les noms possibles sont {known}."
check.which-of:
  en: "`{file}` could answer several exercises: {known}. Say which with `--assignment`."
  fr: "`{file}` pourrait répondre à plusieurs exercices : {known}. Précisez lequel avec `--assignment`."
check.begun:
  en: "Only the exercises that you have begun were checked. `--assignment {name}` checks them all."
  fr: "Seuls les exercices commencés ont été vérifiés. `--assignment {name}` les vérifie tous."
check.guessed:
  en: "Checked as `{name}`. For something else, add `--assignment`."
  fr: "Ce travail a été vérifié comme réponse à `{name}`. S’il répond à un autre devoir, ajoutez `--assignment`."
check.busy:
  en: "Checking your work"
  fr: "Vérification de votre travail"
check.report:
  en: "The full report is in {file}"
  fr: "Le rapport complet est dans {file}"
check.watching:
  en: "Checked at {time}. Save your work to check it again, or press Ctrl-C to stop."
  fr: "Vérifié à {time}. Enregistrez votre travail pour le revérifier, ou appuyez sur Ctrl-C pour arrêter."
check.unconfined:
  en: "This machine cannot confine code, so the script ran with your rights, as it does in your editor. Check only work that you trust."
  fr: "Cette machine ne sait pas isoler le code : le script s’est exécuté avec vos droits, comme dans votre éditeur. Ne vérifiez que du travail auquel vous faites confiance."
check.gaps:
  en: "The cause: {gaps}."
  fr: "La cause : {gaps}."
check.a-mark:
  en: "a grade from 0 to {out_of}, or a share such as `60%`"
  fr: "une note de 0 à {out_of}, ou une proportion comme `60%`"
check.reached:
  en: "The pass mark of {mark} is reached."
  fr: "Le seuil de {mark} est atteint."
check.below:
  en: "The pass mark of {mark} is not reached."
  fr: "Le seuil de {mark} n’est pas atteint."
check.undecided:
  en: "Whether the pass mark of {mark} is reached depends on points that your instructor has yet to decide."
  fr: "Le seuil de {mark} ne sera atteint qu’avec des points que votre enseignant doit encore attribuer."
check.course-in-repository:
  en: "The course {course} lies in the student’s repository, where they can change it. Name a pack by its address, or check the course out beside that repository."
  fr: "Le cours {course} se trouve dans le dépôt de l’étudiant, qui peut le modifier. Indiquez l’adresse d’un pack, ou placez le cours à côté de ce dépôt."
alone.withheld:
  en: "Only your instructor can check {count} of the criteria. The grade shown here leaves {count:it|them} out, so your real grade may differ."
  fr: "Seul votre enseignant peut vérifier {count} des critères. La note affichée ici n’en tient pas compte : votre vraie note peut être différente."
changes.arrived:
  en: "{count} new {count:submission|submissions}: {ids}."
  fr: "{count} {count:nouveau rendu|nouveaux rendus} : {ids}."
