script.none:
  en: The submission holds no Python script.
  fr: Le rendu ne contient aucun script Python.
script.newer-python:
  en: "`{file}` uses the syntax of a newer Python than the grading machine’s, so it could not be run."
  fr: "`{file}` utilise la syntaxe d’un Python plus récent que celui de la machine de correction : il n’a pas pu être exécuté."
script.not-text:
  en: "`{file}` is not a text file, so it could not be read as Python."
  fr: "`{file}` n’est pas un fichier texte : il n’a pas pu être lu comme du Python."
script.not-notebook:
  en: "`{file}` is not a valid Jupyter notebook."
  fr: "`{file}` n’est pas un notebook Jupyter valide."
script.too-long:
  en: "`{file}` holds more than 300,000 characters of code, so it was not read."
  fr: "`{file}` contient plus de 300 000 caractères de code : il n’a pas été lu."
result.accepted:
  en: This mistake costs no points.
  fr: Cette erreur ne coûte aucun point.
