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
mail.completed:
  en: The last message was taken to complete the previous one, with {files}.
  fr: Le dernier message a été compris comme un complément du précédent, avec {files}.
mail.dropped:
  en: The last attempt is graded alone. The previous one also held {files}.
  fr: Le dernier envoi est corrigé seul. Le précédent contenait aussi {files}.
imap.url:
  en: Write an IMAP folder as `imaps://USER@HOST/FOLDER`.
  fr: Un dossier IMAP s’écrit `imaps://UTILISATEUR@SERVEUR/DOSSIER`.
imap.password-in-url:
  en: "Take the password out of the address: others can read a command line. You will be asked for it, or you can set `GRADER_IMAP_PASSWORD`."
  fr: "Retirez le mot de passe de l’adresse : d’autres peuvent lire une ligne de commande. Il vous sera demandé, ou vous pouvez définir `GRADER_IMAP_PASSWORD`."
imap.no-password:
  en: No terminal is there to ask for the password of {account}. Set `GRADER_IMAP_PASSWORD`.
  fr: Aucun terminal ne permet de demander le mot de passe de {account}. Définissez `GRADER_IMAP_PASSWORD`.
imap.prompt:
  en: "Password for {account}:"
  fr: "Mot de passe de {account} :"
imap.certificate:
  en: The certificate of {host} could not be verified ({cause}), so your password was not sent. If your institution has its own authority, name its certificate in `SSL_CERT_FILE`.
  fr: "Le certificat de {host} n’a pas pu être vérifié ({cause}) : votre mot de passe n’a pas été envoyé. Si votre établissement a sa propre autorité, indiquez son certificat dans `SSL_CERT_FILE`."
imap.login:
  en: "{host} refused the password of {user}. Some providers require an application password."
  fr: "{host} a refusé le mot de passe de {user}. Certains fournisseurs exigent un mot de passe d’application."
imap.no-folder:
  en: "The mailbox has no folder `{folder}`. Its folders: {known}."
  fr: "La boîte n’a pas de dossier `{folder}`. Ses dossiers : {known}."
imap.failed:
  en: The exchange with {host} failed ({cause}).
  fr: L’échange avec {host} a échoué ({cause}).
