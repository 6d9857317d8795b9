runtime.lacks.module:
  en: "This line needs `{name}`, which was not sent and is not available here."
  fr: "Cette ligne a besoin de `{name}`, qui n’a pas été envoyé et n’est pas disponible ici."
runtime.lacks.file:
  en: "This line uses `{name}`, a path on your computer that does not exist here."
  fr: "Cette ligne utilise `{name}`, un chemin de votre ordinateur qui n’existe pas ici."
runtime.lacks.display:
  en: This line opens a window, and the grading machine has no screen.
  fr: Cette ligne ouvre une fenêtre, or la machine de correction n’a pas d’écran.
runtime.lacks.locale:
  en: This line needs a regional setting (a locale) that the grading machine does not have.
  fr: Cette ligne demande un réglage régional (une locale) absent de la machine de correction.
runtime.lacks.permission:
  en: This line starts a process, uses the network or reaches outside its folder, which grading does not allow.
  fr: Cette ligne lance un processus, utilise le réseau ou sort de son dossier, ce que la correction ne permet pas.
runtime.lacks.open-files:
  en: This line opens more files at once than grading allows.
  fr: Cette ligne ouvre plus de fichiers à la fois que la correction ne le permet.
runtime.lacks.system:
  en: "This line needs `{name}`, which the grading machine’s system does not provide."
  fr: "Cette ligne a besoin de `{name}`, que le système de la machine de correction ne fournit pas."
runtime.lacks.older:
  en: "This line works only with an older {name} than the grading machine’s."
  fr: "Cette ligne ne fonctionne qu’avec une version de {name} plus ancienne que celle de la machine de correction."
runtime.lacks.newer:
  en: "This line works only with a newer {name} than the grading machine’s."
  fr: "Cette ligne ne fonctionne qu’avec une version de {name} plus récente que celle de la machine de correction."
