sandbox.refused:
  en: >-
    Student code was not run, because this machine cannot confine it: {gaps}. Grade on a recent Linux, in WSL2
    on Windows, or in a container. If you trust every script, pass `--unconfined`: they will then run with all
    your rights.
  fr: >-
    Le code des étudiants n’a pas été exécuté, car cette machine ne peut pas l’isoler : {gaps}. Corrigez sous un
    Linux récent, dans WSL2 sous Windows, ou dans un conteneur. Si vous avez confiance en chaque script, ajoutez
    `--unconfined` : ils s’exécuteront alors avec tous vos droits.
sandbox.no-method:
  en: "`GRADER_SANDBOX` is `{name}`, which is not a method. The methods are {known}."
  fr: "`GRADER_SANDBOX` vaut `{name}`, qui n’est pas une méthode. Les méthodes sont {known}."
sandbox.gap.read:
  en: a script could read your files
  fr: un script pourrait lire vos fichiers
sandbox.gap.hidden:
  en: a script could read `{path}` (close it to other users with `chmod o-rwx`)
  fr: un script pourrait lire `{path}` (fermez-le aux autres utilisateurs avec `chmod o-rwx`)
sandbox.gap.write:
  en: a script could change your files
  fr: un script pourrait modifier vos fichiers
sandbox.gap.shared:
  en: a script could write in `{path}` (in a container kept for grading, close it with `chmod o-w`)
  fr: un script pourrait écrire dans `{path}` (dans un conteneur réservé à la correction, fermez-le avec `chmod o-w`)
sandbox.gap.needed:
  en: a confined script could not import from `{path}` (install Python and the grader where every user can read them, and on WSL2 outside `/mnt`)
  fr: un script isolé ne pourrait rien importer de `{path}` (installez Python et le correcteur dans un dossier lisible par tous, et sous WSL2 hors de `/mnt`)
sandbox.gap.network:
  en: a script could use the network
  fr: un script pourrait utiliser le réseau
sandbox.gap.spawn:
  en: a script could start other programs
  fr: un script pourrait lancer d’autres programmes
sandbox.gap.signal:
  en: a script could stop your other programs
  fr: un script pourrait arrêter vos autres programmes
sandbox.gap.failed:
  en: the confinement could not be set up (`{problem}`)
  fr: l’isolement n’a pas pu être mis en place (`{problem}`)
sandbox.gap.no-seccomp:
  en: libseccomp is not installed
  fr: libseccomp n’est pas installée
sandbox.gap.no-landlock:
  en: the kernel does not offer Landlock (Linux 5.13 or later)
  fr: le noyau ne propose pas Landlock (Linux 5.13 ou plus récent)
