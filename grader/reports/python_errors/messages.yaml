python.colon:
  en: "A line that starts with `if`, `else`, `for`, `while` or `def` must end with a colon (`:`)."
  fr: "Une ligne qui commence par `if`, `else`, `for`, `while` ou `def` doit finir par un deux-points (`:`)."
python.empty-block:
  en: "After a line that ends with a colon, the next one must be shifted to the right by four spaces."
  fr: "Après une ligne qui finit par un deux-points, la suivante doit être décalée de quatre espaces vers la droite."
python.tabs:
  en: "Tabs and spaces are mixed at the start of these lines. Indent them all again with spaces."
  fr: "Ces lignes commencent par un mélange de tabulations et d’espaces. Refaites leur indentation avec des espaces."
python.indent:
  en: "This line does not line up with the others. The lines of one block start with the same number of spaces."
  fr: "Cette ligne n’est pas alignée sur les autres. Les lignes d’un même bloc commencent par le même nombre d’espaces."
python.unclosed:
  en: "A `{sign}` is opened on this line and never closed. Count the opening and closing ones."
  fr: "Le signe `{sign}` est ouvert sur cette ligne et jamais refermé. Comptez les signes ouvrants et fermants."
python.unopened:
  en: "This `{sign}` closes nothing of its kind: it is one too many, or its opening one is missing."
  fr: "Le signe `{sign}` ne referme rien : il est en trop, ou il manque le signe ouvrant qui lui correspond."
python.quote:
  en: "A text opens with a quote and is never closed. If it holds an apostrophe, put it between double quotes."
  fr: "Un texte s’ouvre par un guillemet et n’est jamais refermé. S’il contient une apostrophe, mettez-le entre guillemets doubles."
python.character:
  en: "This line holds a character that is not Python, such as a curly quote or a special space. That comes from pasting from a PDF or a web page: type the line again."
  fr: "Cette ligne contient un caractère étranger à Python, comme un guillemet courbe ou une espace insécable. Cela vient souvent d’un copier-coller depuis un PDF ou une page web : retapez la ligne."
python.equals:
  en: "One `=` stores a value in the variable on its left. To compare two values, write `==`."
  fr: "Un seul `=` range une valeur dans la variable placée à sa gauche. Pour comparer deux valeurs, écrivez `==`."
python.comma:
  en: "Two values follow each other with nothing between them. A comma or an operator is missing."
  fr: "Deux valeurs se suivent sans rien entre elles. Il manque une virgule ou un opérateur."
python.print:
  en: "`print` needs parentheses, as in `print(x)`."
  fr: "`print` demande des parenthèses, comme dans `print(x)`."
python.outside:
  en: "This `{name}` lies outside the function or loop that it belongs to. Check its indentation."
  fr: "Ce `{name}` se trouve hors de la fonction ou de la boucle à laquelle il appartient. Vérifiez son indentation."
python.number:
  en: "A number touches a letter. A product is written `2 * x`, and a name cannot start with a digit."
  fr: "Un nombre touche une lettre. Un produit s’écrit `2 * x`, et un nom ne peut pas commencer par un chiffre."
python.backslash:
  en: "A backslash has a special meaning inside a text. In a file’s path, write `/` instead."
  fr: "Dans un texte, la barre oblique inverse a un sens spécial. Dans un chemin de fichier, écrivez `/` à la place."
python.syntax:
  en: "Something is missing or in excess on this line or just before it: look at the brackets, quotes, commas and colons."
  fr: "Il y a un signe en moins ou en trop sur cette ligne ou juste avant : regardez les parenthèses, les guillemets, les virgules et les deux-points."
python.name:
  en: "Python does not know `{name}` at this point. Check its spelling and capitals, and that the script defines or imports it earlier. Your editor may remember it from an old run: restart its console to see."
  fr: "Python ne connaît pas `{name}` à cet endroit. Vérifiez l’orthographe et les majuscules, puis assurez-vous que le script le définit ou l’importe plus haut. Votre éditeur s’en souvient peut-être d’une ancienne exécution : redémarrez sa console pour le vérifier."
python.unbound:
  en: "The function reads `{name}` before giving it a value. Give it one first, or pass it as a parameter."
  fr: "La fonction lit `{name}` avant de lui avoir donné une valeur. Initialisez cette variable, ou passez-la en paramètre."
python.none:
  en: "A value here is `None`, which means “nothing”. It often comes from a function that lacks a `return`."
  fr: "Une des valeurs de cette ligne est `None`, c’est-à-dire « rien ». Elle vient souvent d’une fonction à laquelle il manque un `return`."
python.few-arguments:
  en: "`{name}` is called with too few values. Compare this call with the function’s `def` line."
  fr: "La fonction `{name}` est appelée avec trop peu de valeurs. Comparez cet appel à sa ligne `def`."
python.many-arguments:
  en: "`{name}` is called with the wrong number of values. Compare this call with the function’s `def` line."
  fr: "La fonction `{name}` n’est pas appelée avec le bon nombre de valeurs. Comparez cet appel à sa ligne `def`."
python.keyword:
  en: "The function has no parameter named `{name}`. Check its spelling."
  fr: "La fonction n’a pas de paramètre nommé `{name}`. Vérifiez son orthographe."
python.call:
  en: "Parentheses follow a value of type `{type}`, which is not a function. A `*` or square brackets may be meant, or a variable has taken a function’s name."
  fr: "Des parenthèses suivent une valeur de type `{type}`, qui n’est pas une fonction. Peut-être manque-t-il un `*`, fallait-il des crochets, ou une variable a-t-elle pris le nom d’une fonction."
python.subscript:
  en: "Square brackets follow a value of type `{type}`, which holds no items. Print that value just before this line."
  fr: "Des crochets suivent une valeur de type `{type}`, qui ne contient pas d’éléments. Affichez cette valeur juste avant cette ligne."
python.depth:
  en: "There is one index too many: the array has fewer dimensions than this line expects. Print its `.shape`."
  fr: "Il y a un indice en trop : le tableau a moins de dimensions que cette ligne ne le suppose. Affichez son `.shape`."
python.iterate:
  en: "A value of type `{type}` cannot be gone through like a list. To repeat something n times, use `range(n)`."
  fr: "Une valeur de type `{type}` ne se parcourt pas comme une liste. Pour répéter n fois, utilisez `range(n)`."
python.frozen:
  en: "A value of type `{type}` cannot be changed item by item. Use a list."
  fr: "Une valeur de type `{type}` ne se modifie pas élément par élément. Utilisez une liste."
python.sequence:
  en: "This calculation is given a whole list or text where it needs a number. Go through the items one by one, or use a numpy array."
  fr: "Ce calcul reçoit une liste ou un texte entier là où il faut un nombre. Traitez les éléments un par un, ou utilisez un tableau NumPy."
python.text:
  en: "This line mixes a text with something else. Convert one of them, with `float(…)` or `str(…)`. What `input()` or a file gives is always text."
  fr: "Cette ligne mélange un texte et autre chose. Convertissez l’un des deux avec `float(…)` ou `str(…)`. Ce que donnent `input()` ou un fichier est toujours du texte."
python.whole:
  en: "A whole number is needed here, as a position or a count. `/` always gives a decimal number, and `for x in items` gives the items rather than their positions."
  fr: "Il faut ici un entier, comme position ou comme nombre de tours. `/` donne toujours un nombre à virgule, et `for x in liste` donne les éléments, pas leurs positions."
python.integers:
  en: "This array holds whole numbers and cannot take decimal ones. Create it with `dtype=float`."
  fr: "Ce tableau contient des entiers et ne peut pas recevoir de nombres à virgule. Créez-le avec `dtype=float`."
python.type:
  en: "A value on this line is not of the type that the operation needs. Print `type(…)` of each one just before."
  fr: "Une valeur de cette ligne n’est pas du type qu’attend l’opération. Affichez le `type(…)` de chacune juste avant."
python.index:
  en: "This line asks for a position that does not exist. A list of n items has the positions 0 to n − 1."
  fr: "Cette ligne demande une position qui n’existe pas. Les positions d’une liste de n éléments vont de 0 à n − 1."
python.key:
  en: "The dictionary has no such key, or the table no such column. Check its spelling, or test it first with `in`."
  fr: "Cette clé n’existe pas dans le dictionnaire, ou cette colonne dans la table. Vérifiez son orthographe, ou testez d’abord sa présence avec `in`."
python.attribute:
  en: "What stands before the dot has nothing named `{name}`. Check the spelling, and the type of that value."
  fr: "La valeur qui précède le point n’a ni attribut ni méthode `{name}`. Vérifiez l’orthographe, et le type de cette valeur."
python.shapes:
  en: "The lists or arrays on this line have sizes that do not fit together. Print their `len(…)` or `.shape` just before."
  fr: "Les listes ou tableaux de cette ligne ont des tailles incompatibles. Affichez leur `len(…)` ou leur `.shape` juste avant."
python.truth:
  en: "A condition needs one true or false, and this one gives a whole array of them. Test one item, or use `.all()` or `.any()`."
  fr: "Une condition doit donner un seul booléen, et celle-ci en donne tout un tableau. Testez un seul élément, ou utilisez `.all()` ou `.any()`."
python.unpack:
  en: "There are not as many names on the left as values on the right. If a function gives them, look at its `return`."
  fr: "Il n’y a pas autant de noms à gauche que de valeurs à droite. Si elles viennent d’une fonction, regardez son `return`."
python.convert:
  en: "This text cannot be turned into that kind of number. Print it: it may be empty, a heading, or hold a decimal comma."
  fr: "Ce texte ne peut pas être converti en nombre de ce type. Affichez-le : c’est peut-être un texte vide, un titre de colonne ou un nombre écrit avec une virgule."
python.domain:
  en: "The function is not defined for this number, like the logarithm of 0 or the square root of a negative number."
  fr: "La fonction n’est pas définie pour ce nombre, comme le logarithme de 0 ou la racine carrée d’un nombre négatif."
python.value:
  en: "A function was given a value that it cannot use. Print its arguments just before this line."
  fr: "Une fonction a reçu une valeur qu’elle ne peut pas utiliser. Affichez ses arguments juste avant cette ligne."
python.zero:
  en: "This line divides by zero. Find when the divisor can be 0, and treat that case apart."
  fr: "Cette ligne divise par zéro. Cherchez quand le diviseur peut valoir 0, et traitez ce cas à part."
python.overflow:
  en: "A number has grown too large for Python. In a loop, that often means that the values diverge."
  fr: "Un nombre est devenu trop grand pour Python. Dans une boucle, c’est souvent que les valeurs divergent."
python.recursion:
  en: "A function keeps calling itself. Check that its stopping case is always reached, or use a loop."
  fr: "Une fonction s’appelle elle-même sans fin. Vérifiez que son cas d’arrêt est toujours atteint, ou utilisez une boucle."
python.import:
  en: "Python cannot find what this line imports. Check the spelling. If it is a file of yours, hand it in too."
  fr: "Python ne trouve pas ce que cette ligne importe. Vérifiez l’orthographe. S’il s’agit d’un de vos fichiers, rendez-le aussi."
python.file:
  en: "This file cannot be found. Keep it beside the script, name it without any folder, and hand it in too."
  fr: "Ce fichier est introuvable. Placez-le à côté du script, nommez-le sans dossier, et rendez-le aussi."
python.input:
  en: "The script asks for more answers with `input()` than it is given."
  fr: "Le script demande avec `input()` plus de réponses qu’il ne lui en est fourni."
python.assert:
  en: "The condition of an `assert` is false here. Print the values that it compares."
  fr: "La condition d’un `assert` est fausse ici. Affichez les valeurs qu’elle compare."
python.memory:
  en: "The script ran out of memory. Look for a list that never stops growing."
  fr: "Le script a épuisé la mémoire. Cherchez une liste qui ne cesse de grandir."
