form.script:
  en: A script named `{file}`.
  fr: Un script nommé `{file}`.
review.waiting:
  en: Your instructor will read this program.
  fr: Votre enseignant lira ce programme.
review.script:
  en: This script is taken as the program of {exercise}.
  fr: Ce script est retenu comme programme de {exercise}.
review.missing:
  en: No program was found. Name the script `{file}`.
  fr: Aucun programme trouvé. Nommez le script `{file}`.
review.no-model:
  en: This program is marked by reading it.
  fr: Ce programme se note à la lecture.
