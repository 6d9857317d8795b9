# A suite that the instructor already had, and a rule on the code.
title: {en: Ring numbers, fr: Numéros de bague}
statement:
  en: |
    A ring bears two capital letters, a hyphen and digits, as in `AB-0042`. Without the module `re`, write
    `parse(text)`, which returns the letters and the number, as in `("AB", 42)`. Spaces around the text do not count.
    For any other text, raise `ValueError`.
  fr: |
    Une bague porte deux majuscules, un tiret et des chiffres, comme `AB-0042`. Sans le module `re`, écrivez
    `parse(text)`, qui renvoie les lettres et le numéro, comme `("AB", 42)`. Les espaces autour du texte ne comptent pas.
    Pour tout autre texte, levez `ValueError`.
criteria:
  rules: {check: code, title: {en: No regular expression, fr: Pas d’expression régulière}, forbid: [re], points: 0}
  suite:
    check: tests
    title: {en: The tests pass, fr: Les tests passent}
    suite: rings_test.py
    reference: reference.rings
    needs: [rules]
    points: 4
