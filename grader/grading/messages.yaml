grading.fault:
  en: The grader failed on this criterion. That is not your fault, and it costs you nothing; your instructor will decide.
  fr: Le correcteur a échoué sur ce critère. Vous n’y êtes pour rien et n’y perdez rien ; votre enseignant tranchera.
grading.rivals:
  en: "It is not clear which work counts among {labels}, so your instructor will choose."
  fr: "On ne sait pas quel travail retenir entre {labels} : votre enseignant choisira."
grading.reused:
  en: "{count} {count:submission was|submissions were} already graded, and {count:has|have} not changed."
  fr: "{count} {count:rendu était déjà corrigé|rendus étaient déjà corrigés} et {count:n’a|n’ont} pas changé."
grading.course-changed:
  en: "{file} changed during grading. Run the same command again, so that everyone is graded alike."
  fr: "{file} a changé pendant la correction. Relancez la même commande, pour que tous soient notés de la même façon."
grading.no-sandbox:
  en: "The sandbox cannot start: {cause}."
  fr: "Le bac à sable ne peut pas démarrer : {cause}."
cluster.not-installed:
  en: '`--cluster` needs Dask. Install it with `pip install "gradewell[cluster]"`.'
  fr: '`--cluster` a besoin de Dask. Installez-le avec `pip install "gradewell[cluster]"`.'
cluster.unconfined:
  en: "`--unconfined` cannot go with `--cluster`: students’ code could then take over the cluster."
  fr: "`--unconfined` est incompatible avec `--cluster` : le code des étudiants pourrait prendre le contrôle de la grappe."
cluster.bad-address:
  en: "`{address}` is not the address of a scheduler. Write it as `tls://HOST:PORT`."
  fr: "`{address}` n’est pas l’adresse d’un ordonnanceur. Écrivez-la sous la forme `tls://HÔTE:PORT`."
cluster.in-clear:
  en: "`{address}` would send the solutions and your students’ work unencrypted. Use `tls://`, or an SSH tunnel to `localhost`."
  fr: "`{address}` enverrait en clair les corrigés et le travail de vos étudiants. Utilisez `tls://`, ou un tunnel SSH vers `localhost`."
cluster.unreachable:
  en: "The scheduler at {address} cannot be reached ({cause}). Check the address and, with TLS, the certificates."
  fr: "L’ordonnanceur {address} est injoignable ({cause}). Vérifiez l’adresse et, avec TLS, les certificats."
cluster.lost:
  en: "The scheduler at {address} no longer answers. What was graded is kept: run the same command to carry on."
  fr: "L’ordonnanceur {address} ne répond plus. Ce qui est corrigé est conservé : relancez la même commande pour continuer."
cluster.no-workers:
  en: "The scheduler at {address} has had no worker for {seconds} seconds. Start some, then run the same command to carry on."
  fr: "L’ordonnanceur {address} n’a aucun nœud de calcul depuis {seconds} secondes. Démarrez-en, puis relancez la même commande pour continuer."
cluster.failed:
  en: "The cluster at {address} could not run the grader ({cause}). Install the same Gradewell on its scheduler and on each worker."
  fr: "La grappe {address} n’a pas pu exécuter le correcteur ({cause}). Installez le même Gradewell sur l’ordonnanceur et sur chaque nœud."
cluster.refused:
  en: "The worker {worker} cannot grade. Mend it or stop it, then run the same command to carry on."
  fr: "Le nœud {worker} ne peut pas corriger. Réparez-le ou arrêtez-le, puis relancez la même commande pour continuer."
cluster.differs:
  en: "It has {name} {theirs} and this machine has {ours}, so their grades could differ."
  fr: "Il a {name} {theirs} et cette machine a {ours} : leurs notes pourraient différer."
grading.needs.fail:
  en: "This earns its points only once “{title}” passes."
  fr: "Ce critère ne rapporte ses points qu’une fois « {title} » réussi."
grading.needs.review:
  en: "This earns its points only if “{title}” passes, which your instructor will decide."
  fr: "Ce critère ne rapporte ses points que si « {title} » est réussi, ce dont votre enseignant décidera."
grading.needs.skipped:
  en: "This depends on “{title}”, which was not checked."
  fr: "Ce critère dépend de « {title} », qui n’a pas été vérifié."
grading.skipped-cells:
  en: "In `{file}`, {count:a cell that is not Python was|cells that are not Python were} skipped: {cells}."
  fr: "Dans `{file}`, {count:une cellule qui n’est pas en Python a été ignorée|des cellules qui ne sont pas en Python ont été ignorées} : {cells}."
grading.cell:
  en: "`{magic}` at line {line}"
  fr: "`{magic}` à la ligne {line}"
