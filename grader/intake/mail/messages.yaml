mail.too-large:
  en: "The message is past a limit: {size} MB, {parts} parts, {depth} levels of nesting."
  fr: "Le message dépasse une limite : {size} Mo, {parts} parties, {depth} niveaux d’imbrication."
mail.no-sender:
  en: "It names no sender: it is damaged, or it is not a message."
  fr: "Il n’indique aucun expéditeur : il est endommagé, ou ce n’est pas un message."
mail.cut:
  en: the message is damaged or cut short
  fr: le message est endommagé ou tronqué
mail.encrypted:
  en: the message is encrypted; save its attachments from your mail program, and grade those
  fr: le message est chiffré ; enregistrez ses pièces jointes depuis votre messagerie, puis corrigez-les
mail.pasted:
  en: "The script was taken from the text of the message. Mail can damage code: next time, attach the file."
  fr: "Le script a été repris du texte du message. Une messagerie peut abîmer le code : la prochaine fois, joignez le fichier."
mail.forwarded:
  en: Forwarded by {sender}.
  fr: Transféré par {sender}.
mail.strangers:
  en: "Not on the roster, so not in the group: {addresses}."
  fr: "{count:Absent|Absents} de la liste, donc hors du groupe : {addresses}."
mail.crowd:
  en: The message names {count} other people, too many for a group, so its addressees were not counted.
  fr: "Le message cite {count} autres personnes, trop pour un groupe : ses destinataires n’ont pas été comptés."
mail.by-name:
  en: Sent from {address}, which is not on the roster, and credited by name to {name}.
  fr: Envoyé depuis {address}, qui n’est pas dans la liste, et attribué d’après le nom à {name}.
mail.unknown-sender:
  en: The sender, {address}, is not on the roster.
  fr: L’expéditeur, {address}, n’est pas dans la liste.
mail.later-empty:
  en: A later message (“{subject}”) brought nothing that could be graded, so this attempt stands.
  fr: "Un message plus récent (« {subject} ») n’apportait rien de corrigeable : cet envoi reste donc retenu."
mail.kept-members:
  en: The last message does not name {names}, kept in the group from an earlier one.
  fr: Le dernier message ne cite pas {names} ; le groupe du message précédent a été conservé.
mail.graded-on:
  en: "{exercises} {count:was|were} graded on your message of {time}."
  fr: "Pour {exercises}, c’est votre message du {time} qui a été corrigé."
mail.time:
  en: "{year}-{month}-{day} {hour}"
  fr: "{day}/{month}/{year} à {hour}"
mail.label:
  en: the message of {time} (“{subject}”)
  fr: le message du {time} (« {subject} »)
mail.label-together:
  en: "{label} together with the previous one"
  fr: "{label} réuni au précédent"
mail.empty-period:
  en: "`--since` ({since}) comes after `--until` ({until}). Correct one, or take it back with `none`."
  fr: "`--since` ({since}) vient après `--until` ({until}). Corrigez l’un des deux, ou annulez-le avec `none`."
aside.other-assignment: {en: other assignment, fr: autre devoir}
reason.other-assignment:
  en: It shows no sign of this assignment, or is meant for another one.
  fr: Rien ne le rattache à ce devoir, ou il est destiné à un autre.
aside.unchanged: {en: unchanged, fr: inchangé}
reason.unchanged:
  en: The group had already sent the same work, which keeps its first time.
  fr: Le groupe avait déjà envoyé le même travail, qui garde sa première date.
aside.doubtful: {en: doubtful, fr: douteux}
reason.doubtful:
  en: It may be a later attempt, or be meant for another assignment. If that changes the grade, you are asked to choose.
  fr: C’est peut-être une nouvelle version, ou un travail destiné à un autre devoir. Si la note en dépend, le choix vous est soumis.
aside.filtered: {en: filtered out, fr: filtré}
reason.filtered:
  en: "`--subject`, `--since` or `--until` leaves it out."
  fr: "`--subject`, `--since` ou `--until` l’écarte."
aside.deleted: {en: deleted, fr: supprimé}
reason.deleted:
  en: It is marked as deleted in the mailbox.
  fr: Il est marqué comme supprimé dans la boîte aux lettres.
mail.completed:
  en: The last message was taken to complete the previous one, with {files}.
  fr: Le dernier message a été compris comme un complément du précédent, avec {files}.
imap.url:
  en: Write an IMAP folder as `imaps://USER@HOST/FOLDER`.
  fr: Un dossier IMAP s’écrit `imaps://UTILISATEUR@SERVEUR/DOSSIER`.
imap.no-folder:
  en: "The mailbox has no folder `{folder}`. Its folders: {known}."
  fr: "La boîte n’a pas de dossier `{folder}`. Ses dossiers : {known}."
smtp.url:
  en: Write the server as `smtp://USER@HOST:587` or `smtps://USER@HOST:465`.
  fr: Le serveur s’écrit `smtp://UTILISATEUR@SERVEUR:587` ou `smtps://UTILISATEUR@SERVEUR:465`.
account.password-in-url:
  en: "Take the password out of the address: others can read a command line. You will be asked for it, or you can set `{variable}`."
  fr: "Retirez le mot de passe de l’adresse : d’autres peuvent lire une ligne de commande. Il vous sera demandé, ou vous pouvez définir `{variable}`."
account.no-password:
  en: No password was given for {account}. Without a terminal to ask in, set `{variable}`, or sign in with `grader login`.
  fr: Aucun mot de passe n’a été donné pour {account}. Sans terminal où le demander, définissez `{variable}`, ou connectez-vous avec `grader login`.
account.prompt:
  en: "Password for {account}:"
  fr: "Mot de passe de {account} :"
account.needs-login:
  en: Microsoft 365 takes no password over IMAP. Sign in first with `grader login {user} --microsoft CLIENT_ID`, as `docs/reference/services.md` explains.
  fr: Microsoft 365 n’accepte aucun mot de passe en IMAP. Connectez-vous d’abord avec `grader login {user} --microsoft CLIENT_ID`, comme l’explique `docs/reference/services.md`.
account.certificate:
  en: The certificate of {host} could not be verified ({cause}), so no password or token was sent. If your institution has its own authority, name its certificate in `SSL_CERT_FILE`.
  fr: "Le certificat de {host} n’a pas pu être vérifié ({cause}) : aucun mot de passe ni jeton n’a été envoyé. Si votre établissement a sa propre autorité, indiquez son certificat dans `SSL_CERT_FILE`."
account.password-refused:
  en: "{host} refused the password of {user}: “{cause}”. For Microsoft 365 or Gmail, sign in with `grader login`."
  fr: "{host} a refusé le mot de passe de {user} : « {cause} ». Pour Microsoft 365 ou Gmail, connectez-vous avec `grader login`."
account.token-refused:
  en: "{host} refused the token of {user}: “{cause}”. Check that you signed in to that account, and that its administrator allows IMAP and SMTP."
  fr: "{host} a refusé le jeton de {user} : « {cause} ». Vérifiez que la connexion a été faite avec ce compte, et que son administrateur autorise IMAP et SMTP."
account.failed:
  en: The exchange with {host} failed ({cause}).
  fr: L’échange avec {host} a échoué ({cause}).
login.how:
  en: Give your mail address, and one of `--microsoft CLIENT_ID`, `--google FILE` and `--forget`.
  fr: Indiquez votre adresse électronique, et une seule option parmi `--microsoft CLIENT_ID`, `--google FICHIER` et `--forget`.
login.browser:
  en: Sign in in your browser.
  fr: Connectez-vous dans votre navigateur.
login.visit:
  en: "To sign in, open this address in a browser on this machine: {url}"
  fr: "Pour vous connecter, ouvrez cette adresse dans un navigateur de cette machine : {url}"
login.code:
  en: To sign in, open {url} in any browser and type the code `{code}`.
  fr: Pour vous connecter, ouvrez {url} dans n’importe quel navigateur et saisissez le code `{code}`.
login.close:
  en: You can close this page, and go back to the terminal.
  fr: Vous pouvez fermer cette page et revenir au terminal.
login.done:
  en: "{user} is signed in for {hosts}. The sign-in is kept in {file}."
  fr: "Le compte {user} est connecté pour {hosts}. La connexion est conservée dans {file}."
login.failed:
  en: "No token was obtained for {user}: “{cause}”. Once that is mended, or if the sign-in has expired, run `grader login` again."
  fr: "Aucun jeton n’a été obtenu pour {user} : « {cause} ». Une fois le problème réglé, ou si la connexion a expiré, relancez `grader login`."
login.damaged:
  en: "{file} is damaged. Sign {user} in again with `grader login`."
  fr: "{file} est endommagé. Reconnectez {user} avec `grader login`."
login.client-file:
  en: "{file} is not the JSON file that Google Cloud gives for an OAuth client of the type “Desktop app”."
  fr: "{file} n’est pas le fichier JSON que Google Cloud fournit pour un client OAuth de type « Application de bureau »."
login.forgotten:
  en: The sign-in of {user} was removed from this machine.
  fr: La connexion de {user} a été supprimée de cette machine.
login.none:
  en: "{user} was not signed in on this machine."
  fr: Le compte {user} n’était pas connecté sur cette machine.
