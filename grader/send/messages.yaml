send.due:
  en: "{count} {count:reply is|replies are} ready:"
  fr: "{count} {count:réponse est prête|réponses sont prêtes} :"
send.nothing:
  en: There is nothing to send.
  fr: Il n’y a rien à envoyer.
send.line:
  en: "{grade}  {to}"
  fr: "{grade}  {to}"
send.line-again:
  en: "{grade}  {to}  (again; they were told {before})"
  fr: "{grade}  {to}  (nouvel envoi ; note déjà annoncée : {before})"
send.held:
  en: "Held back:"
  fr: "En attente :"
send.held-line:
  en: "  {id}: {reason}"
  fr: "  {id} : {reason}"
send.done:
  en: "{count} {count:reply has|replies have} gone already, and {count:has|have} not changed."
  fr: "{count} {count:réponse est déjà partie et n’a|réponses sont déjà parties et n’ont} pas changé."
send.no-address:
  en: there is no usable address for {names}.
  fr: il n’y a pas d’adresse utilisable pour {names}.
send.no-student:
  en: its authors are unknown. Grade with `--roster`.
  fr: ses auteurs sont inconnus. Corrigez avec `--roster`.
send.conflict:
  en: "{name} is in several submissions. Settle that with `grader review`."
  fr: "{name} figure dans plusieurs rendus. Tranchez avec `grader review`."
send.recheck:
  en: it was resubmitted after you marked it. Look at it again with `grader review`.
  fr: il a été renvoyé après votre notation. Revoyez-le avec `grader review`.
send.provisional:
  en: the grade is provisional. Finish marking with `grader review`.
  fr: la note est provisoire. Terminez la notation avec `grader review`.
send.doubtful:
  en: the last run was cut off while this reply was leaving, so {addresses} may have it. To send it anyway, add `--again {id}`.
  fr: "l’envoi précédent a été coupé pendant le départ de cette réponse, peut-être parvenue à {addresses}. Pour l’envoyer quand même, ajoutez `--again {id}`."
send.no-submission:
  en: No submission has the id `{id}`.
  fr: Aucun rendu n’a l’identifiant `{id}`.
send.both:
  en: Give `--smtp` or `--drafts`, not both.
  fr: Indiquez `--smtp` ou `--drafts`, mais pas les deux.
send.busy:
  en: Another `grader send` is at work on {folder}.
  fr: Un autre `grader send` est en cours sur {folder}.
send.ask-server:
  en: "Your mail server (smtp://USER@HOST to send, imaps://USER@HOST for drafts, nothing to stop):"
  fr: "Votre serveur (smtp://UTILISATEUR@SERVEUR pour envoyer, imaps://UTILISATEUR@SERVEUR pour des brouillons, rien pour arrêter) :"
send.ask-sender:
  en: "Your own address:"
  fr: "Votre adresse :"
send.how:
  en: Nothing was sent. Give `--smtp smtp://USER@HOST` or `--drafts imaps://USER@HOST`, and your address as `--from`.
  fr: Rien n’a été envoyé. Indiquez `--smtp smtp://UTILISATEUR@SERVEUR` ou `--drafts imaps://UTILISATEUR@SERVEUR`, et votre adresse avec `--from`.
send.confirm:
  en: "Send {count} {count:reply|replies} from {sender} through {server}? [y/N]"
  fr: "Envoyer {count} {count:réponse|réponses} de la part de {sender} par {server} ? [o/N]"
send.confirm-drafts:
  en: "File {count} {count:draft|drafts} from {sender} in {server}? [y/N]"
  fr: "Déposer {count} {count:brouillon|brouillons} de la part de {sender} dans {server} ? [o/N]"
send.declined:
  en: Nothing was sent.
  fr: Rien n’a été envoyé.
send.sent:
  en: "{count} {count:reply|replies} sent."
  fr: "{count} {count:réponse envoyée|réponses envoyées}."
send.filed:
  en: "{count} {count:draft|drafts} filed. Send them from your mail program."
  fr: "{count} {count:brouillon déposé|brouillons déposés}, à envoyer depuis votre messagerie."
send.unfinished:
  en: "{count} {count:reply has|replies have} not reached everyone. Run the same command again: it sends nothing twice."
  fr: "{count} {count:réponse n’est pas parvenue|réponses ne sont pas parvenues} à tous. Relancez la même commande : elle n’envoie rien deux fois."
send.paced:
  en: At {rate} replies a minute, this takes about {minutes} {minutes:minute|minutes}.
  fr: À raison de {rate} réponses par minute, l’envoi prend environ {minutes} {minutes:minute|minutes}.
smtp.throttled:
  en: "The server asks for a slower pace ({cause}). Sending goes on in {seconds} s."
  fr: "Le serveur demande de ralentir ({cause}). L’envoi reprend dans {seconds} s."
smtp.needs-tls:
  en: "`--no-tls` is only for `smtp://localhost`, with no user: grades and passwords never cross a network in clear."
  fr: "`--no-tls` ne vaut que pour `smtp://localhost`, sans utilisateur : ni les notes ni les mots de passe ne circulent en clair."
smtp.no-tls:
  en: "{host} does not offer TLS, so nothing was sent. Try its port 587 or 465. For a server on this machine, add `--no-tls`."
  fr: "{host} ne propose pas TLS : rien n’a été envoyé. Essayez son port 587 ou 465. Pour un serveur sur cette machine, ajoutez `--no-tls`."
smtp.refused:
  en: "The server refused the reply to {address} ({cause})."
  fr: "Le serveur a refusé la réponse destinée à {address} ({cause})."
