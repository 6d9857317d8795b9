cli.os-error:
  en: "{file}: {cause}."
  fr: "{file} : {cause}."
cli.interrupted:
  en: Interrupted.
  fr: Interrompu.
cli.fault:
  en: The grader itself failed. Please report the lines above.
  fr: Le correcteur lui-même a échoué. Merci de signaler les lignes ci-dessus.
cli.grading:
  en: Grading
  fr: Correction
cli.output-is-work:
  en: Writing the results to {file} could erase your work. Choose another name.
  fr: Écrire les résultats dans {file} risquerait d’effacer votre travail. Choisissez un autre nom.
cli.out-is-source:
  en: "{folder} is both a source and `--out`. Sources are only ever read: choose another folder for the results."
  fr: "{folder} est à la fois une source et `--out`. Les sources ne sont jamais modifiées : choisissez un autre dossier pour les résultats."
cli.bad-option:
  en: "`{option}` cannot be “{text}”. It needs {expected}."
  fr: "`{option}` ne peut pas valoir « {text} ». Il faut {expected}."
cli.an-address:
  en: one mail address
  fr: une adresse électronique
cli.a-deadline:
  en: a date with the year first, such as `2026-11-20 23:59`
  fr: une date commençant par l’année, comme `2026-11-20 23:59`
cli.a-zone:
  en: a time zone such as `Europe/Paris`
  fr: un fuseau horaire comme `Europe/Paris`

usage.help:
  en: "`{command} --help` lists the options."
  fr: "`{command} --help` donne la liste des options."
usage.no-option:
  en: "There is no option `{option}`."
  fr: "L’option `{option}` n’existe pas."
usage.no-option-but:
  en: "There is no option `{option}`. Did you mean {close}?"
  fr: "L’option `{option}` n’existe pas. Vouliez-vous écrire {close} ?"
usage.value-count:
  en: "`{option}` lacks its value, or takes none."
  fr: "Il manque sa valeur à l’option `{option}`, ou bien elle n’en prend pas."
usage.missing:
  en: "`{name}` is missing."
  fr: "Il manque `{name}`."
usage.bad-value:
  en: "`{name}` must be {expected}."
  fr: "`{name}` doit être {expected}."
usage.unexpected:
  en: "`{text}` was not expected here."
  fr: "`{text}` n’était pas attendu ici."
usage.one-of:
  en: "one of these: {choices}"
  fr: "l’une de ces valeurs : {choices}"
usage.a-folder:
  en: a folder that can be opened
  fr: un dossier accessible
usage.a-file:
  en: a file that can be opened
  fr: un fichier accessible
usage.a-path:
  en: a file or a folder that can be opened
  fr: un fichier ou un dossier accessible
usage.a-number:
  en: a number
  fr: un nombre
usage.at-least:
  en: a number of at least {low}
  fr: un nombre au moins égal à {low}
usage.between:
  en: a number from {low} to {high}
  fr: un nombre compris entre {low} et {high}
