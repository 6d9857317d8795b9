gradebook.excused: {en: excused, fr: dispense}
gradebook.zero: {en: zero by decision, fr: zéro sur décision}
gradebook.unlisted: {en: not on its roster, fr: hors liste}
gradebook.ungraded: {en: no grade, fr: sans note}
term.title: {en: Term grades, fr: Notes du semestre}
term.students: {en: "{count:student|students}", fr: "{count:étudiant|étudiants}"}
term.median: {en: median of final grades, fr: médiane des notes définitives}
term.mean: {en: mean of final grades, fr: moyenne des notes définitives}
term.are-unsettled: {en: "{count:grade|grades} to settle", fr: "{count:note|notes} en suspens"}
term.rules: {en: How the grade is made, fr: Calcul de la note}
term.assignment: {en: Assignment, fr: Devoir}
term.weight: {en: Weight, fr: Coefficient}
term.share: {en: Share, fr: Part}
term.percent: {en: "{share}%", fr: "{share} %"}
term.remarks: {en: Remarks, fr: Remarques}
term.remark: {en: "{folder}: {remarks}", fr: "{folder} : {remarks}"}
term.dropped: {en: dropped, fr: non compté}
term.unsettled: {en: Still to settle, fr: Notes en suspens}
term.how-to-settle:
  en: "Give the marks and settle the conflicts with `grader review`, in the assignment’s folder, then run `grader term` again. Where work was set aside or not placed, grade it. Otherwise, decide with `--excuse` or `--zero`."
  fr: "Donnez les points et tranchez les conflits avec `grader review`, dans le dossier du devoir, puis relancez `grader term`. Si un rendu est mis de côté ou non rattaché, corrigez-le. Sinon, décidez avec `--excuse` ou `--zero`."
term.rule.mean:
  en: "The grade is the weighted mean, out of {out_of}."
  fr: "La note est la moyenne pondérée, sur {out_of}."
term.rule.absent.zero:
  en: "An assignment that was not handed in counts as zero ({count} {count:case|cases})."
  fr: "Un devoir non rendu compte zéro ({count} cas)."
term.rule.absent.skip:
  en: "An assignment that was not handed in is left out of the mean ({count} {count:case|cases})."
  fr: "Un devoir non rendu n’entre pas dans la moyenne ({count} cas)."
term.rule.excused:
  en: "An excused assignment is left out of the mean ({count} {count:case|cases})."
  fr: "En cas de dispense, le devoir n’entre pas dans la moyenne ({count} cas)."
term.rule.zero:
  en: "{count} {count:zero was|zeros were} given by decision."
  fr: "{count} {count:zéro a été donné|zéros ont été donnés} sur décision."
term.rule.drop:
  en: Each student’s lowest grade is dropped.
  fr: La plus basse note de chacun n’est pas comptée.
term.rule.drops:
  en: "Each student’s {count} lowest grades are dropped."
  fr: "Les {count} plus basses notes de chacun ne sont pas comptées."
term.rule.kept:
  en: "{folders} always {count:counts|count}, and the others keep their total weight."
  fr: "{folders} {count:compte|comptent} toujours, et les autres devoirs gardent leur poids total."
term.rule.round:
  en: "The grade is rounded to the nearest {step}."
  fr: "La note est arrondie au multiple de {step} le plus proche."
term.rule.round-up:
  en: "The grade is rounded up to a multiple of {step}."
  fr: "La note est arrondie au multiple de {step} supérieur."

term.no-work:
  en: "{folder} holds no work, so everyone is absent from it."
  fr: "{folder} ne contient aucun rendu : tout le monde y est absent."
term.strangers:
  en: "No student of {folder} has work in another folder. If they go by other names or addresses there, give a `--roster`."
  fr: "Aucun étudiant de {folder} n’a de rendu dans un autre dossier. S’ils y figurent sous d’autres noms ou adresses, donnez un `--roster`."
term.not-listed:
  en: "{folder} has work from {names}, not on the roster. If {count:that is|any is} a student of yours, add the address to their row of the roster."
  fr: "{folder} contient le travail de {names}, hors de la liste de la classe. S’il s’agit {count:d’un de vos étudiants|de vos étudiants}, ajoutez l’adresse à la bonne ligne de la liste."
term.wrote:
  en: "{names} handed nothing in for {folder}, but {count:appears|appear} in mail with no work attached."
  fr: "{names} {count:n’a|n’ont} rien rendu pour {folder}, mais {count:figure|figurent} dans un message sans travail joint."
term.unread-in:
  en: "{folder} may hold ungraded work by {names}: see its class page. Grade it, or decide with `--excuse` or `--zero`."
  fr: "{folder} contient peut-être un travail non corrigé de {names} : voyez sa page de classe. Corrigez-le, ou décidez avec `--excuse` ou `--zero`."
term.unlisted-in:
  en: "The roster of {folder} does not have {names}. Decide with `--excuse` or `--zero`, or grade it again with a newer roster."
  fr: "La liste des étudiants de {folder} ne contient pas {names}. Décidez avec `--excuse` ou `--zero`, ou relancez sa correction avec une liste à jour."
term.about: {en: "{name}: {doubt}", fr: "{name} : {doubt}"}
term.by-name:
  en: "{other} was taken for {name} ({address}), by name."
  fr: "{other} a été rattaché à {name} ({address}), d’après le nom."
term.written:
  en: "{count} {count:student|students}, {folders} {folders:assignment|assignments}: {final} final {final:grade|grades}"
  fr: "{count} {count:étudiant|étudiants}, {folders} {folders:devoir|devoirs} : {final} {final:note définitive|notes définitives}"
term.open-in:
  en: "{folder} leaves {count} {count:grade|grades} to settle: `grader review {path}`"
  fr: "{folder} laisse {count} {count:note|notes} en suspens : `grader review {path}`"
term.filled:
  en: "{file}: the column `{column}` has {count} of {total} grades. Only final grades go in."
  fr: "{file} : la colonne `{column}` a reçu {count} {count:note|notes} sur {total}. Seules les notes définitives y figurent."
term.no-seat:
  en: "The worksheet has no row for {names}."
  fr: "La feuille de la plateforme n’a pas de ligne pour {names}."

term.bad-number:
  en: "`{given}`: `{text}` is not a number from {least} to {most}."
  fr: "`{given}` : `{text}` n’est pas un nombre compris entre {least} et {most}."
term.no-weight:
  en: Give at least one folder whose weight is above zero.
  fr: Donnez au moins un dossier dont le coefficient n’est pas nul.
term.mixed-weights:
  en: Some weights are percentages and some are not. Write them all the same way.
  fr: Certains coefficients sont des pourcentages et d’autres non. Écrivez-les tous de la même façon.
term.twice:
  en: "{folder} is given twice. Give it once, with a weight, as in `{folder}:2`."
  fr: "{folder} figure deux fois. Donnez-le une fois, avec un coefficient, comme dans `{folder}:2`."
term.out-is-graded:
  en: "{folder} holds an assignment’s results, which the term’s would replace. Choose another `--out`."
  fr: "{folder} contient les résultats d’un devoir, que ceux du semestre remplaceraient. Choisissez un autre `--out`."
term.drops-all:
  en: "`--drop-lowest` must be from 0 to {most} with these folders."
  fr: "Avec ces dossiers, `--drop-lowest` doit être compris entre 0 et {most}."
term.no-folder:
  en: "`{given}` names none of the term’s folders, which are {known}."
  fr: "`{given}` ne désigne aucun des dossiers du semestre, qui sont {known}."
term.no-student:
  en: "`{given}` is not the address, the number or the full name of exactly one student."
  fr: "`{given}` n’est pas l’adresse, le numéro ou le nom complet d’un seul étudiant."
term.not-a-pair:
  en: "`{given}`: write a student and a folder, as in `ana.blanc@example.org=lab1`."
  fr: "`{given}` : écrivez un étudiant et un dossier, comme dans `ana.blanc@example.org=tp1`."
term.both:
  en: "{name} is both excused from {folder} and given a zero there. Keep one."
  fr: "{name} a à la fois une dispense et un zéro pour {folder}. Gardez l’un des deux."
