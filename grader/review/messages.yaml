review.serving:
  en: "The marking page is at this address, which is for you alone:"
  fr: "La page de notation est à cette adresse, à garder pour vous :"
review.stop:
  en: Each mark is saved at once. Press Ctrl-C when you have finished.
  fr: Chaque note est enregistrée aussitôt. Tapez Ctrl-C quand vous avez fini.
review.stopped:
  en: "The reports and the gradebook are up to date. To return the reports: grader send {folder}"
  fr: "Les rapports et le tableau des notes sont à jour. Pour rendre les rapports : grader send {folder}"
review.port:
  en: Port {port} cannot be used. Choose another, or leave `--port` out.
  fr: Le port {port} n’est pas disponible. Choisissez-en un autre, ou omettez `--port`.
review.fault:
  en: The grader itself failed. Please report what it printed in the terminal.
  fr: Le correcteur lui-même a échoué. Merci de signaler ce qu’il a affiché dans le terminal.
review.outdated:
  en: This changed after the page showed it, in another tab, in your editor or by a resubmission.
  fr: Ceci a changé depuis son affichage, dans un autre onglet, dans votre éditeur ou par un nouvel envoi.

# The bar and the queue
page.title: {en: Marking, fr: Notation}
page.decisions: {en: Decisions, fr: Décisions}
page.class: {en: Class, fr: Classe}
page.search: {en: Find a student, fr: Chercher un étudiant}
page.search-code: {en: Find a code, fr: Chercher un code}
page.nobody: {en: Nobody matches., fr: Personne ne correspond.}
page.blind: {en: Hide names, fr: Masquer les noms}
page.a-student: {en: "student {code}", fr: "l’étudiant {code}"}
page.a-file: {en: "file-{number}{suffix}", fr: "fichier-{number}{suffix}"}
page.questions: {en: Questions, fr: Questions}
page.answers: {en: Answers, fr: Réponses}
page.left: {en: "{count} left to mark", fr: "{count} à noter"}
page.none-left: {en: Nothing left to mark, fr: Plus rien à noter}
page.every: {en: List every question, fr: Lister toutes les questions}
page.grouping: {en: How answers are grouped, fr: Regroupement des réponses}
page.grouping.identical: {en: Identical answers together, fr: Réponses identiques ensemble}
page.grouping.cause: {en: By what goes wrong, fr: Par type d’erreur}
page.grouping.fix: {en: By fix, fr: Par correction}
page.grouping.none: {en: One by one, fr: Une par une}
page.others: {en: The others, fr: Les autres}
page.mark-all:
  en: Mark them all…
  fr: Noter tout le groupe…
page.group-marked:
  en: "Group mark: {points}. Change…"
  fr: "Note du groupe : {points}. Modifier…"
page.share: {en: My share…, fr: Ma part…}
page.share-title: {en: My share of the marking, fr: Ma part de la notation}
page.marker: {en: Sign my marks as, fr: Signer mes notes du nom de}
page.section: {en: Roster group, fr: Groupe}
page.whole-class: {en: The whole class, fr: Toute la classe}
page.only-questions:
  en: Only these questions (all, if none is ticked)
  fr: Seulement ces questions (toutes, si aucune n’est cochée)
page.everything: {en: Show everything, fr: Tout afficher}
page.narrowed:
  en: "Only: {share}"
  fr: "Seulement : {share}"
page.question-count:
  en: "{count} {count:question|questions}"
  fr: "{count} {count:question|questions}"

# One answer
page.previous: {en: Previous answer, fr: Réponse précédente}
page.next: {en: Next answer, fr: Réponse suivante}
page.identical: {en: "{count} identical answers", fr: "{count} réponses identiques"}
page.separate: {en: Mark them separately, fr: Les noter séparément}
page.recheck: {en: Resubmitted since it was marked, fr: Renvoyé depuis la notation}
page.changed: {en: Changed elsewhere, fr: Modifié ailleurs}
page.hidden:
  en: "Hidden: your comment too, until you release it"
  fr: "Masqué, votre commentaire aussi, jusqu’à sa publication"
page.source.own: {en: Marked, fr: Noté}
page.source.groups: {en: Group mark, fr: Note de groupe}
page.source.mistakes: {en: Cost set for the class, fr: Coût fixé pour la classe}
page.source.dropped: {en: Dropped for the class, fr: Retiré du barème}
page.report: {en: Their report, fr: Voir le rapport}
page.as-sent:
  en: The report as it is sent, but for this bar.
  fr: Le rapport tel qu’il est envoyé, sans cette barre.
page.no-work: {en: Nothing was handed in for this question., fr: Rien n’a été rendu pour cette question.}
page.rubric: {en: Rubric, fr: Barème}
page.evidence: {en: The grader's verdict, fr: Verdict automatique}
page.fix: {en: This change was tried and mends it, fr: "Cette correction a été essayée avec succès"}
page.statement: {en: Statement, fr: Énoncé}
page.points: {en: Points, fr: Points}
page.comment: {en: Comment for the student, fr: Commentaire pour l’étudiant}
page.reuse: {en: Comments to use again, fr: Commentaires à réutiliser}
page.save: {en: Save and next, fr: Enregistrer et continuer}
page.unmark: {en: Remove this mark, fr: Retirer cette note}
page.discard: {en: Discard what I typed, fr: Effacer ma saisie}
page.range:
  en: Type a number from 0 to {most}.
  fr: Tapez un nombre entre 0 et {most}.
page.keys:
  en: "`Enter` save · `Tab` comment, then `↓` reuse one · `+` full marks · `↑` `↓` answers · `Shift` `↑` `↓` questions · `/` find"
  fr: "`Entrée` enregistrer · `Tab` commenter, puis `↓` réutiliser · `+` maximum · `↑` `↓` réponses · `Maj` `↑` `↓` questions · `/` chercher"

# Saving
page.saving: {en: Saving…, fr: Enregistrement…}
page.saved: {en: Saved, fr: Enregistré}
page.unchanged: {en: No change, fr: Aucun changement}
page.undo-mark: {en: Undo, fr: Annuler}
page.unsaved:
  en: "{count} unsaved"
  fr: "{count} non {count:enregistrée|enregistrées}"
page.not-saved-yet: {en: "Typed, but not saved", fr: "Saisie, mais pas enregistrée"}
page.not-saved: {en: That was not saved, fr: Ceci n’a pas été enregistré}
page.about: {en: "{name} · {question}", fr: "{name} · {question}"}
page.now:
  en: "It now has: {mark}"
  fr: "Note actuelle : {mark}"
page.kept: {en: What you typed is still there., fr: Votre saisie est conservée.}
page.back: {en: Go back to it (Esc), fr: Y retourner (Échap)}
page.gone:
  en: The grader no longer answers. Run “grader review” again and open its new address. Every mark shown as saved is safe.
  fr: Le correcteur ne répond plus. Relancez « grader review » et ouvrez sa nouvelle adresse. Toutes les notes enregistrées sont conservées.
page.behind:
  en: Your marks are saved, but the reports and the gradebook do not show them all yet.
  fr: Vos notes sont enregistrées, mais les rapports et le tableau des notes ne les montrent pas encore toutes.

# Deciding for the class
page.for-the-class: {en: For the whole class, fr: Pour toute la classe}
page.cost: {en: Change what this mistake costs…, fr: Changer le coût de cette erreur…}
page.cost-of:
  en: Change what “{mistake}” costs…
  fr: Changer le coût de « {mistake} »…
page.cost-title:
  en: What “{mistake}” costs
  fr: Ce que coûte « {mistake} »
page.percent: {en: The student keeps, fr: L’étudiant garde}
page.make-free: {en: Make it free, fr: Ne rien retirer}
page.leaves: {en: "leaves {percent}% of the points", fr: "laisse {percent} % des points"}
page.leaves-between: {en: "leaves {low} to {high}% of the points", fr: "laisse de {low} à {high} % des points"}
page.free: {en: costs nothing, fr: ne coûte rien}
page.same-mistake:
  en: Mark the {count} with this mistake…
  fr: "Noter {count:le rendu qui fait|les rendus qui font} cette erreur ({count})…"
page.same-failure:
  en: Mark the {count} that fail alike…
  fr: "Noter {count:le rendu qui échoue|les rendus qui échouent} ainsi ({count})…"
page.same-fix:
  en: Mark the {count} with the same fix…
  fr: "Noter {count:le rendu qui appelle|les rendus qui appellent} cette correction ({count})…"
page.group-title:
  en: "One mark for: {title}"
  fr: "Une même note pour : {title}"
page.empty-group: {en: no submission is in this group now, fr: aucun rendu n’est actuellement dans ce groupe}
page.drop: {en: Drop for the class…, fr: Retirer du barème…}
page.restore: {en: Dropped. Count it again…, fr: Retiré du barème. Le rétablir…}
page.drop-title:
  en: Leave “{question}” out of the grade?
  fr: Retirer « {question} » du barème ?
page.restore-question:
  en: Count “{question}” again?
  fr: Rétablir « {question} » dans le barème ?
page.dropped: {en: dropped, fr: retiré du barème}
page.edit-title: {en: Edit this comment for everyone who has it, fr: Modifier ce commentaire pour tous ceux qui l’ont}
page.rule-why:
  en: This also holds for later arrivals and after a regrade. You can undo it under Decisions.
  fr: Cela vaut aussi pour les rendus à venir et après une nouvelle correction. Vous pourrez l’annuler dans Décisions.
page.type-to-see:
  en: Type a number to see whose grades would move.
  fr: Tapez un nombre pour voir quelles notes changeraient.
page.covers:
  en: "It covers {count} {count:submission|submissions}."
  fr: "Cela concerne {count} {count:rendu|rendus}."
page.apart:
  en: "{count} {count:has a mark of its own, which stays|have marks of their own, which stay}."
  fr: "{count} {count:a sa propre note, qui reste|ont leur propre note, qui reste}."
page.holders:
  en: "{count} {count:mark has|marks have} this comment."
  fr: "{count} {count:note porte|notes portent} ce commentaire."
page.moves:
  en: "{count} {count:grade|grades} would move"
  fr: "{count} {count:note changerait|notes changeraient}"
page.no-moves: {en: No grade would move., fr: Aucune note ne changerait.}
page.preview-outdated:
  en: Nothing was saved, since the marks have changed meanwhile. This is what it would do now.
  fr: Rien n’a été enregistré, car les notes ont changé entre-temps. Voici ce que cela ferait maintenant.
page.apply: {en: Apply, fr: Appliquer}
page.cancel: {en: Cancel, fr: Fermer}

# The page of decisions
page.decisions-why:
  en: Each one shows whose grades would move before it is applied, and can be undone here.
  fr: Chacune montre quelles notes changeraient avant d’être appliquée, et peut être annulée ici.
page.change: {en: Change…, fr: Modifier…}
page.undo: {en: Undo…, fr: Annuler…}
page.undo-title:
  en: Undo the decision on “{what}”?
  fr: Annuler la décision sur « {what} » ?
page.which:
  en: Which submission counts for {name}?
  fr: Quel rendu compte pour {name} ?
page.counts: {en: counts, fr: retenu}
page.count-this: {en: Count this one…, fr: Retenir celui-ci…}
page.accept: {en: Accept it…, fr: L’accepter…}
page.choose-title:
  en: Count “{work}” for {name}?
  fr: Retenir « {work} » pour {name} ?
page.reopen: {en: "Leave this undecided again?", fr: "Revenir sur ce choix ?"}
page.doubts: {en: Which work counts, fr: Quel travail retenir}
page.not-this-assignment: {en: Or it is not for this assignment., fr: Ou bien il ne concerne pas ce devoir.}
page.other-mail: {en: Mail taken for another assignment’s, fr: Messages attribués à un autre devoir}
page.bring-back: {en: Bring it back…, fr: Le reprendre…}
page.bring-back-title:
  en: Grade this message from {sender} for this assignment?
  fr: Corriger ce message de {sender} pour ce devoir ?
page.leave-title:
  en: Stop counting this message from {sender} as this assignment’s?
  fr: Ne plus imposer ce message de {sender} pour ce devoir ?
page.brought-back: {en: Brought back, fr: Repris}
page.to-grade: {en: "Brought back: to grade at the next run", fr: "Repris : à corriger au prochain lancement"}
page.at-next-run:
  en: The grades will follow when you next run `grader grade` on this mail.
  fr: Les notes suivront quand vous relancerez `grader grade` sur ce courrier.
page.disown: {en: Set it aside…, fr: L’écarter…}
page.disowned: {en: It is set aside., fr: Il est écarté.}
page.disown-title:
  en: Set aside the submission of {name}?
  fr: Écarter le rendu de {name} ?
page.costs: {en: What mistakes cost, fr: Ce que coûtent les erreurs}
page.rules: {en: Group marks and dropped questions, fr: Notes de groupe et questions retirées}
page.penalties: {en: Late penalties, fr: Pénalités de retard}
page.penalty: {en: Late penalty, fr: Pénalité de retard}
page.waive: {en: Waive…, fr: Lever…}
page.waived: {en: waived, fr: levée}
page.waive-title:
  en: Waive the late penalty of {name}?
  fr: Lever la pénalité de retard de {name} ?
page.restore-title:
  en: Restore the late penalty of {name}?
  fr: Rétablir la pénalité de retard de {name} ?
page.release: {en: What the reports show, fr: Ce que montrent les rapports}
page.release-answers: {en: The model answers, fr: Les corrigés}
page.release-hidden:
  en: The details of hidden criteria, with your comments on them
  fr: Le détail des critères masqués, avec vos commentaires
page.release-fixes: {en: "Each student's own code, mended", fr: "Le code de chacun, une fois corrigé"}
page.released: {en: shown, fr: publié}
page.withheld: {en: not shown, fr: non publié}
page.release-it: {en: Release…, fr: Publier…}
page.withhold: {en: Withhold…, fr: Retirer…}
page.release-title:
  en: Show “{what}” in the reports?
  fr: Publier « {what} » dans les rapports ?
page.withhold-title:
  en: Take “{what}” out of the reports?
  fr: Retirer « {what} » des rapports ?
page.sharing: {en: Marking with a colleague, fr: Noter à plusieurs}
page.merge-why:
  en: Bring in the `marks.yaml` from their copy of this folder. You settle any disagreement.
  fr: Importez le `marks.yaml` d’une autre copie de ce dossier. Vous trancherez les désaccords.
page.merge: {en: Merge marks…, fr: Fusionner…}
page.merge-title: {en: Merge a colleague's marks, fr: Fusionner les notes d’un collègue}
page.then: {en: When you have finished, fr: Quand vous avez fini}
page.how-to-send:
  en: Press Ctrl-C in the terminal. The gradebook is in `grades.xlsx`, and `grader send` returns the reports.
  fr: Tapez Ctrl-C dans le terminal. Les notes sont dans `grades.xlsx`, et `grader send` rend les rapports.

# One student
page.with: {en: with, fr: avec}
page.to-choose: {en: You have yet to choose which work counts., fr: Il vous reste à choisir le travail qui compte.}
page.does-not-count: {en: does not count, fr: ne compte pas}
page.similar: {en: "{share}% similar to", fr: "Semblable à {share} % au rendu de"}
page.history: {en: What was sent, fr: Historique des envois}
page.graded: {en: graded, fr: corrigé}
page.nothing-sent: {en: Nothing was received., fr: Rien n’a été reçu.}

# Merging
merge.mail:
  en: Bringing back the message {source}
  fr: Reprise du message {source}
merge.other-assignment:
  en: "{folder} holds another assignment, `{name}`. Nothing was merged."
  fr: "{folder} contient un autre devoir, `{name}`. Rien n’a été fusionné."
merge.other-people:
  en: "In {folder}, `{id}` is the work of other students. Nothing was merged: start from copies of one folder."
  fr: "Dans {folder}, `{id}` est le travail d’autres étudiants. Rien n’a été fusionné : partez de copies d’un même dossier."
merge.taken:
  en: "{count} {count:decision|decisions} taken from the other copy."
  fr: "{count} {count:décision reprise|décisions reprises} de l’autre copie."
merge.disagreements:
  en: "{count} {count:disagreement|disagreements} to settle."
  fr: "{count} {count:désaccord|désaccords} à trancher."
merge.unsettled:
  en: Until then, yours stands. Run this again in a terminal, or with `--keep ours` or `--keep theirs`.
  fr: D’ici là, votre décision reste. Relancez dans un terminal, ou avec `--keep ours` ou `--keep theirs`.
merge.ask: {en: "Keep 1 or 2? (Enter: decide later)", fr: "Garder 1 ou 2 ? (Entrée : plus tard)"}
merge.ours: {en: "Here:", fr: "Ici :"}
merge.theirs: {en: "Their copy:", fr: "L’autre copie :"}
merge.question: {en: "{exercise} · {title}", fr: "{exercise} · {title}"}
merge.mark: {en: "{who} · {question}", fr: "{who} · {question}"}
merge.mistake: {en: "Mistake: {title}", fr: "Erreur : {title}"}
merge.groups: {en: "A group's mark on {question}", fr: "Note d’un groupe pour {question}"}
merge.dropped: {en: "Drop {question}", fr: "Retirer {question} du barème"}
merge.choice: {en: "{who} · the work that counts for {exercise}", fr: "{who} · le travail retenu pour {exercise}"}
merge.not_for: {en: "{who} · does not count for", fr: "{who} · ne compte pas pour"}
merge.penalty: {en: "{who} · late penalty", fr: "{who} · pénalité de retard"}
merge.points: {en: "{points} {points:point|points}", fr: "{points} {points:point|points}"}
merge.commented:
  en: "{points} {points:point|points}, “{comment}”"
  fr: "{points} {points:point|points}, « {comment} »"
merge.text: {en: "{text}", fr: "{text}"}
merge.yes: {en: "yes", fr: "oui"}
merge.none: {en: no decision, fr: pas de décision}
