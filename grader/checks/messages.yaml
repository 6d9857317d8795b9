compare.expected: {en: Expected, fr: Attendu}
compare.actual: {en: Yours, fr: Obtenu}
compare.difference:
  en: "It gives {detail}."
  fr: "On obtient {detail}."
compare.difference-at:
  en: "At `{where}` it gives {detail}."
  fr: "À l’emplacement `{where}` du résultat, on obtient {detail}."
compare.value:
  en: "`{actual}` instead of `{expected}`"
  fr: "`{actual}` au lieu de `{expected}`"
compare.type:
  en: "{actual} instead of {expected}"
  fr: "{actual} au lieu d’{expected}"
compare.length:
  en: "{actual} {actual:item|items} instead of {expected}"
  fr: "{actual} {actual:élément|éléments} au lieu de {expected}"
compare.order:
  en: "the labels in the order `{actual}` instead of `{expected}`"
  fr: "les étiquettes dans l’ordre `{actual}` au lieu de `{expected}`"
compare.lacking:
  en: "{holder} without the {item}"
  fr: "{holder} sans {item}"
compare.extra:
  en: "{holder} with the unexpected {item}"
  fr: "{holder} avec {item} en trop"
compare.a-dict: {en: a dictionary, fr: un dictionnaire}
compare.a-type: {en: "a value of type `{name}`", fr: "une valeur de type `{name}`"}
compare.part.key: {en: "key `{key}`", fr: "la clé `{key}`"}
compare.part.field: {en: "field `{key}`", fr: "le champ `{key}`"}
compare.part.label: {en: "label `{key}`", fr: "l’étiquette `{key}`"}
compare.part.column: {en: "column `{key}`", fr: "la colonne `{key}`"}
compare.items:
  en: "{count} {count:item|items}"
  fr: "{count} {count:élément|éléments}"
compare.table: {en: Differences, fr: Différences}
compare.table.first: {en: The first differences, fr: Premières différences}
compare.table.where: {en: Where, fr: Emplacement}
compare.table.whole: {en: the whole value, fr: l’ensemble}
compare.table.absent: {en: nothing, fr: rien}
