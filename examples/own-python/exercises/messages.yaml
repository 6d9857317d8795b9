width.long:
  en: A line has more than {columns} characters.
  fr: Une ligne dépasse {columns} caractères.
width.fine:
  en: Every line is short.
  fr: Toutes les lignes sont courtes.
