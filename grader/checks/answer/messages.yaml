answer.right:
  en: Right.
  fr: C’est juste.
answer.yours:
  en: Your answer
  fr: Votre réponse
answer.model:
  en: Model answer
  fr: Réponse type
answer.equals:
  en: "{name} = {value}"
  fr: "{name} = {value}"
answer.prose:
  en: Your instructor will read this answer.
  fr: Votre enseignant lira cette réponse.
answer.moot:
  en: This question does not arise with these data.
  fr: Avec ces données, la question ne se pose pas.
answer.missing:
  en: No answer under `{key}`.
  fr: Pas de réponse sous `{key}`.
answer.no-evidence:
  en: No evidence is given.
  fr: Aucune justification n’est donnée.
answer.no-file:
  en: The submission holds no `{file}`.
  fr: Le rendu ne contient pas de fichier `{file}`.
answer.unreadable:
  en: "The grader could not read the answer on line {line}. {reason} Expected form: {form}"
  fr: "Impossible de lire la réponse de la ligne {line}. {reason} Voici la forme attendue. {form}"
answer.unsure:
  en: "The answer on line {line} can be read in more than one way, so a person must judge it. Expected form: {form}"
  fr: "La réponse de la ligne {line} peut se lire de plusieurs façons : une personne doit en juger. Voici la forme attendue. {form}"
answer.retype:
  en: Your reasoning may be right, but first type the answer again in the expected form.
  fr: Votre raisonnement est peut-être juste, mais il faut d’abord réécrire la réponse sous la forme attendue.
answer.conflict:
  en: "`{name}` is repeated with different answers, on lines {lines}. Keep only one."
  fr: "`{name}` est répété avec des réponses différentes, aux lignes {lines}. N’en gardez qu’une."
answer.repeated:
  en: "`{name}` is repeated: it is already on line {line} of `{file}`."
  fr: "`{name}` est répété : il figure déjà à la ligne {line} de `{file}`."
answer.misspelt:
  en: "`{name}`, on line {line}, is not a question of {exercise}. Did you mean `{key}`?"
  fr: "`{name}`, à la ligne {line}, n’est pas une question de {exercise}. Vouliez-vous écrire `{key}` ?"
answer.unknown:
  en: "`{name}`, on line {line}, is not a question of {exercise}, so it was left out."
  fr: "`{name}`, à la ligne {line}, n’est pas une question de {exercise} : la ligne a été ignorée."
answer.homeless:
  en: "`{name}`, on line {line}, is under no known exercise. If it belongs here, put it under `{exercise}:`."
  fr: "`{name}`, à la ligne {line}, ne figure sous aucun exercice connu. Si sa place est ici, mettez-le sous `{exercise}:`."
answer.opening:
  en: "Write each answer after its colon, and leave blank what you skip. Lines that start with # are ignored.\nGive a fraction or three significant digits: 5/19, 0.263, 0,263 and 26.3 % are all read. If you use decimal commas, separate the items of a list with semicolons.\nWrite a text on the lines below its `|`, indented by four spaces.\n`grader show ID` prints a statement. `grader check answers.yaml --assignment ID` checks your answers."
  fr: "Écrivez chaque réponse après les deux-points ; laissez vide ce que vous ne traitez pas. Les lignes qui commencent par # sont ignorées.\nDonnez une fraction ou trois chiffres significatifs : 5/19, 0.263, 0,263 et 26,3 % conviennent. Avec des virgules décimales, séparez les éléments d’une liste par des points-virgules.\nRédigez un texte sous son `|`, en retrait de quatre espaces.\n`grader show ID` affiche un énoncé. `grader check answers.yaml --assignment ID` vérifie vos réponses."
form.number:
  en: A number, such as `5/19` or `0.263`.
  fr: Un nombre, comme `5/19` ou `0,263`.
form.rate:
  en: A number from 0 to 1, such as `5/19`, `0.263` or `26.3 %`.
  fr: Un nombre entre 0 et 1, comme `5/19`, `0,263` ou `26,3 %`.
form.count:
  en: A whole number, such as `731`.
  fr: Un nombre entier, comme `731`.
form.numbers:
  en: A list of numbers, such as `[0.263; 7/19]`.
  fr: Une liste de nombres, comme `[0,263 ; 7/19]`.
form.named-numbers:
  en: A list of numbers, `[{names}]`.
  fr: Une liste de nombres, `[{names}]`.
form.interval:
  en: Two bounds, such as `[0.613; 0.731]`.
  fr: Deux bornes, comme `[0,613 ; 0,731]`.
form.boolean:
  en: "`yes` or `no`."
  fr: "`oui` ou `non`."
form.witnessed:
  en: "`yes` or `no`. If yes, fill in `{yes}`. {if_yes} If no, fill in `{no}`. {if_no}"
  fr: "`oui` ou `non`. Si oui, remplissez `{yes}`. {if_yes} Sinon, remplissez `{no}`. {if_no}"
form.choice:
  en: "One of these: {labels}."
  fr: "Au choix : {labels}."
form.rule:
  en: "A line `case: label` for each of {cases}, with a label among {labels}."
  fr: "Une ligne `cas: valeur` pour {cases}, avec une valeur parmi {labels}."
form.formula:
  en: A formula in {variables}, such as `3*{first}^2 + binomial(7,{first})/4!`.
  fr: Une formule en {variables}, comme `3*{first}^2 + binomial(7,{first})/4!`.
form.logic:
  en: An OR of ANDs over {variables}, such as `{first} & ~{last} | {last}`.
  fr: Un OU de ET sur {variables}, comme `{first} & ~{last} | {last}`.
form.prose:
  en: Free text.
  fr: Texte libre.
unreadable.not-single:
  en: It holds several values where one is wanted.
  fr: Elle contient plusieurs valeurs au lieu d’une.
unreadable.not-list:
  en: It is not a list.
  fr: Ce n’est pas une liste.
unreadable.not-pairs:
  en: "It is not made of `name: value` entries."
  fr: "Elle n’est pas faite d’entrées `nom: valeur`."
unreadable.too-big:
  en: It is too long or too deeply nested.
  fr: Elle est trop longue ou trop imbriquée.
unreadable.brackets:
  en: Its brackets do not match.
  fr: Ses crochets ou ses parenthèses ne se correspondent pas.
unreadable.unclosed:
  en: It opens a `{sign}` and never closes it.
  fr: Le signe `{sign}` y est ouvert sans être refermé.
unreadable.unopened:
  en: It closes a `{sign}` that it never opened.
  fr: Le signe `{sign}` y est fermé sans avoir été ouvert.
unreadable.commas:
  en: "It is ambiguous: its commas could be decimal marks or separators. Separate the items with `;`, and check their number."
  fr: "Elle est ambiguë : ses virgules peuvent être décimales ou séparer des éléments. Séparez-les par `;` et vérifiez leur nombre."
unreadable.label:
  en: "`{text}` is not among {labels}."
  fr: "`{text}` ne figure pas parmi {labels}."
unreadable.boolean:
  en: "`{text}` is neither yes nor no."
  fr: "`{text}` n’est ni oui ni non."
unreadable.syntax:
  en: "`{text}` is not in a form that the grader knows."
  fr: "`{text}` n’est pas écrit sous une forme connue du correcteur."
unreadable.variable:
  en: It uses `{name}`, which is not among {variables}.
  fr: Elle utilise `{name}`, qui ne figure pas parmi {variables}.
unreadable.no-value:
  en: "`{text}` has no finite value."
  fr: "`{text}` n’a pas de valeur finie."
unreadable.unequal:
  en: The sides of `{text}` are not equal.
  fr: Les membres de `{text}` ne sont pas égaux.
unreadable.bounds:
  en: An interval has two bounds.
  fr: Un intervalle a deux bornes.
unreadable.twice:
  en: "`{name}` is repeated with different values."
  fr: "`{name}` est répété avec des valeurs différentes."
unreadable.yaml:
  en: "It is not valid YAML: check the braces and quotes, or write one `key: value` per line."
  fr: "Ce n’est pas du YAML valide : vérifiez accolades et guillemets, ou écrivez un `clé: valeur` par ligne."
unreadable.file-size:
  en: The file holds more than 500 kB or 10,000 lines.
  fr: Le fichier dépasse 500 ko ou 10 000 lignes.
unreadable.file-type:
  en: The file is not plain text. Save it as plain text, in UTF-8.
  fr: Le fichier n’est pas du texte brut. Enregistrez-le en texte brut, en UTF-8.
wrong.number:
  en: This is not the right value.
  fr: Ce n’est pas la bonne valeur.
wrong.short:
  en: This is not the right value. If you rounded it, keep three significant digits.
  fr: Ce n’est pas la bonne valeur. Si vous l’avez arrondie, gardez trois chiffres significatifs.
wrong.not-rate:
  en: A rate lies between 0 and 1. Divide a count by the total, and write `%` after a percentage.
  fr: Un taux est compris entre 0 et 1. Divisez un effectif par le total, et faites suivre un pourcentage de `%`.
wrong.size:
  en: The list has {given} {given:item|items} instead of {wanted}.
  fr: La liste compte {given} {given:élément|éléments} au lieu de {wanted}.
wrong.open-size:
  en: The list has {given} {given:item|items}, which is not the right number.
  fr: La liste compte {given} {given:élément|éléments}, ce qui n’est pas le bon nombre.
wrong.items:
  en: "{count:Item|Items} {places} of {size} {count:is|are} wrong."
  fr: "{count:L’élément|Les éléments} {places} sur {size} {count:est|sont} faux."
wrong.all-items:
  en: None of the items is right.
  fr: Aucun élément n’est juste.
wrong.lower:
  en: The lower bound is wrong.
  fr: La borne inférieure est fausse.
wrong.upper:
  en: The upper bound is wrong.
  fr: La borne supérieure est fausse.
wrong.bounds:
  en: Both bounds are wrong.
  fr: Les deux bornes sont fausses.
wrong.label:
  en: This is not the right answer.
  fr: Ce n’est pas la bonne réponse.
wrong.incomplete:
  en: Nothing is given for {cases}.
  fr: Rien n’est indiqué pour {cases}.
wrong.rule:
  en: "{count} of the {size} cases {count:is|are} wrong."
  fr: "{count} cas sur {size} {count:est|sont} faux."
wrong.formula:
  en: With {at}, your formula gives {found}, which is wrong.
  fr: Avec {at}, votre formule donne {found}, ce qui est faux.
wrong.undefined:
  en: With {at}, your formula has no value.
  fr: Avec {at}, votre formule n’a pas de valeur.
wrong.not-normal:
  en: Your formula has the right values, but it is not an OR of ANDs of variables and negated variables.
  fr: Votre formule prend les bonnes valeurs, mais ce n’est pas un OU de ET de variables et de leurs négations.
answer.well-formed:
  en: The form is right. Only your instructor can check the value.
  fr: La forme convient. Seul votre enseignant peut vérifier la valeur.
answer.other-witness:
  en: One piece of evidence counts, and it is the other one.
  fr: "Une seule justification compte : c’est l’autre."
variant.opening:
  en: "Keep the next line: it tells which data you worked on. `grader show ID --variant {variant}` prints them."
  fr: "Gardez la ligne suivante : elle indique sur quelles données vous travaillez. `grader show ID --variant {variant}` les affiche."
variant.judged-on:
  en: The answers were judged on the data of variant `{variant}`.
  fr: Les réponses ont été corrigées sur les données de la variante `{variant}`.
variant.as-judged:
  en: "On the data that were used: {verdict}"
  fr: "Sur les données retenues : {verdict}"
variant.foreign:
  en: The sheet names variant `{variant}`, which is not this group's. The instructor will decide.
  fr: La feuille indique la variante `{variant}`, qui n’est pas celle de ce groupe. Votre enseignant tranchera.
variant.other-data:
  en: The sheet was started on other data than this variant has in the course used here. The instructor will decide.
  fr: La feuille a été commencée avec d’autres données que celles de cette variante dans le cours utilisé ici. L’enseignant décidera.
variant.unknown-data:
  en: These answers may be to other data, and the course used here has no record of the variant that was handed out. The instructor will decide.
  fr: Ces réponses portent peut-être sur d’autres données, et le cours utilisé ici n’a pas gardé trace de la variante distribuée. Votre enseignant tranchera.
variant.recorded:
  en: "These data are now kept in {file}, so editing the course will not change them. Keep that file with the course. If nothing is handed out yet, delete it to draw again."
  fr: "Ces données sont désormais conservées dans {file} : modifier le cours ne les changera plus. Gardez ce fichier avec le cours. Si rien n’a encore été distribué, supprimez-le pour refaire le tirage."
variant.record-damaged:
  en: "{file}, which holds the variants that were handed out, is damaged ({cause}). Restore it."
  fr: "{file}, qui contient les variantes distribuées, est endommagé ({cause}). Restaurez-le."
variant.practice:
  en: The sheet names variant `{variant}`, but this assignment has no variants. The instructor will decide.
  fr: La feuille indique la variante `{variant}`, alors que ce devoir est sans variantes. Votre enseignant tranchera.
variant.several:
  en: "The answers name several variants, {variants}, and only one can count."
  fr: "Les réponses indiquent plusieurs variantes, {variants}, et une seule peut compter."
variant.no-address:
  en: This group's variant is unknown, since none of its addresses is. The instructor can grade again with `--roster`.
  fr: La variante de ce groupe est inconnue, faute d’en connaître une adresse. L’enseignant peut relancer la correction avec `--roster`.
variant.none:
  en: None of these exercises has variants. `grader list` shows those that do.
  fr: Aucun de ces exercices n’a de variantes. `grader list` indique ceux qui en ont.
variant.needed.address:
  en: Each group has its own data for this assignment. Add `--variant ADDRESS`, with the address under which one of you is enrolled.
  fr: Chaque groupe a ses propres données pour ce devoir. Ajoutez `--variant ADRESSE`, avec l’adresse d’inscription de l’un d’entre vous.
variant.needed.id:
  en: Each group has its own data for this assignment. Add `--variant NAME`, with the name that your instructor gave your group.
  fr: Chaque groupe a ses propres données pour ce devoir. Ajoutez `--variant NOM`, avec le nom que votre enseignant a donné à votre groupe.
variant.not-in-pack:
  en: This pack does not hold variant `{variant}`. Check its spelling, or ask your instructor.
  fr: Ce pack ne contient pas la variante `{variant}`. Vérifiez son orthographe, ou demandez à votre enseignant.
variant.none-suits:
  en: "`{name}` gave no usable data in {count} draws. In the last, {flaw}"
  fr: "`{name}` n’a donné aucune donnée utilisable en {count} tirages. Au dernier, {flaw}"
variant.declined:
  en: it returned nothing.
  fr: elle n’a rien renvoyé.
variant.unsolved:
  en: "{exercise} could not be solved ({problem})."
  fr: "{exercise} n’a pas pu être résolu ({problem})."
variant.unlike:
  en: "`{id}` had a tie, a close call, or an answer of another length."
  fr: "`{id}` avait un ex æquo, un écart trop faible ou une réponse d’une autre longueur."
variant.changed:
  en: "`{id}` changed, though it is listed under `same`."
  fr: "`{id}` changeait, alors qu’il figure sous `same`."
variant.kept:
  en: "`{id}` kept its answer. If it may, list it under `free` or `same`."
  fr: "`{id}` gardait sa réponse. Si c’est permis, inscrivez-le sous `free` ou `same`."
variant.no-trap:
  en: "the mistake `{mistake}` gave right answers to {exercise}."
  fr: "l’erreur `{mistake}` donnait des réponses justes à {exercise}."
