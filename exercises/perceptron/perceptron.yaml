title:
  en: Learning the weights of a perceptron
  fr: Apprendre les poids d’un perceptron
statement:
  en: |
    Write a Python script that learns a perceptron's weights from examples. Name and arrange things as you like.

    The perceptron answers 1 when `bias + w1*x1 + ... + wP*xP` is zero or more, and 0 otherwise. Training goes
    through the examples one at a time. With `d` the answer minus the expected output and `eta` a small positive
    rate, each example takes `eta*d` from the bias and `eta*d*xj` from each weight `wj`.

    1. **Version 0** repeats these passes until one of them has no error. Try it on AND, OR, NAND and NOR with two
       and with four inputs, then on the irises (setosa against the rest) with two and with four attributes.
    2. Print the number of errors of every pass. It may rise on its way to zero.
    3. For data with two inputs, draw the examples and the line of the final weights.
    4. **Version 1** must also end when no line separates the data, as with XOR or virginica against the rest. It
       stops when the number of errors no longer falls, or when a pass hardly changes the weights. Try it on XOR.

    Open the script with a comment that gives its title, purpose, authors and date. Give each function a comment
    (what it does, its parameters, its preconditions, its result) and the types of its parameters and result.
  fr: |
    Écrivez un script Python qui apprend les poids d’un perceptron à partir d’exemples. Les noms et l’organisation
    sont libres.

    Le perceptron répond 1 quand `biais + w1*x1 + ... + wP*xP` vaut au moins zéro, et 0 sinon. L’apprentissage
    passe les exemples en revue un par un. Si `d` est la réponse moins la sortie attendue et `eta` un petit pas
    positif, chaque exemple retire `eta*d` au biais et `eta*d*xj` à chaque poids `wj`.

    1. La **version 0** enchaîne les passes jusqu’à en faire une sans erreur. Essayez-la sur ET, OU, NON-ET et NON-OU
       à deux puis à quatre entrées, et sur les iris (setosa contre les autres) à deux puis à quatre attributs.
    2. Affichez le nombre d’erreurs de chaque passe. Il peut remonter avant d’atteindre zéro.
    3. Pour des données à deux entrées, dessinez les exemples et la droite des poids finaux.
    4. La **version 1** doit aussi se terminer quand aucune droite ne sépare les données, comme pour le OU exclusif
       ou virginica contre les autres. Elle s’arrête quand les erreurs cessent de baisser, ou quand une passe ne
       change presque plus les poids. Essayez-la sur le OU exclusif.

    Ouvrez le script par un commentaire : titre, objet, auteurs, date. Donnez à chaque fonction un commentaire (son
    rôle, ses paramètres, ses préconditions, son résultat) et les types de ses paramètres et de son résultat.

provided: [debut_figure, ajoute_droite, ajoute_dernière_droite]

slips: {syntax: 0.8, line: 0.5}

each:
  check: watch
  judge: exercises.perceptron.judge.judge
  worked: exercises.perceptron.solution.worked
  scripts: exercises.perceptron.solution.scripts

criteria:
  header:
    check: header
    title: {en: Opening comment, fr: Commentaire d’en-tête}
    points: 1
    requires: [title, purpose, authors, date]
  comments:
    check: comments
    title: {en: Comments on functions, fr: Commentaires des fonctions}
    points: 2
    requires: [purpose, parameters, preconditions, result]
    exempt: &renamed  # the provided functions under other names
      ["(_, _) calling subplots, range, len, append, scatter", "(ax, a, b, c)", "(fig, ax, a, b, c)"]
  types:
    check: types
    title: {en: Type annotations, fr: Annotations de type}
    points: 2
    requires: [parameters, result]
    exempt: *renamed
  learning:
    title: {en: The perceptron learns (v0), fr: Le perceptron apprend (v0)}
    points: 7
    credit:
      strict-threshold: 0.9  # published corrections of this lab use it too
      two-inputs-only: 0.7
      last-example-skipped: 0.6
      bias-not-updated: 0.4
      flipped-sign: 0.4
      input-not-used: 0.3
      single-pass: 0.4
  errors_shown:
    title: {en: Errors printed at each pass, fr: Erreurs affichées à chaque passe}
    points: 2
    credit: {errors-not-reset: 0.5}
    hint:
      en: Count the errors of the pass, and print that number once the loop over the examples is over.
      fr: Comptez les erreurs de la passe, et affichez ce nombre une fois la boucle sur les exemples terminée.
  stopping:
    title: {en: Training stops (v1), fr: L’apprentissage s’arrête (v1)}
    points: 4
    credit: {stops-at-once: 0.25}
  figure:
    title: {en: Figure, fr: Figure}
    points: 2
    hint:
      en: Draw the points before training, then the line of the final weights on the same axes.
      fr: Dessinez les points avant l’apprentissage, puis la droite des poids finaux sur les mêmes axes.
  experiments:
    title: {en: Experiments, fr: Essais demandés}
    points: 2
    from_text: true
    hint:
      en: Write the examples of each missing experiment, and call your training on them.
      fr: Écrivez les exemples de chaque essai manquant, puis lancez votre apprentissage sur ces exemples.

mistakes:
  strict-threshold:
    edits: [comparison, number]
    title: {en: Output 0 at an activation of exactly 0, fr: Sortie 0 pour une activation exactement nulle}
    hint:
      en: Look at the comparison that turns the activation into an output. What should it give at zero?
      fr: Regardez la comparaison qui transforme l’activation en sortie. Que doit-elle donner en zéro ?
  flipped-sign:
    edits: [order, arithmetic]
    variant: exercises.perceptron.mistakes.flipped_sign
    title: {en: Corrections go the wrong way, fr: Corrections dans le mauvais sens}
    hint:
      en: When the output is too high the weights must go down. Check the order in the difference and the sign before it.
      fr: Quand la sortie est trop grande, les poids doivent baisser. Vérifiez l’ordre dans la différence et le signe qui la précède.
  bias-not-updated:
    edits: []
    variant: exercises.perceptron.mistakes.bias_not_updated
    title: {en: The bias never changes, fr: Le biais ne change jamais}
    hint:
      en: The bias needs its own correction. If a function corrects it, a number changed there is lost unless it is returned.
      fr: Le biais doit être corrigé lui aussi. Si une fonction le corrige, le nombre modifié est perdu tant qu’elle ne le renvoie pas.
  input-not-used:
    edits: [factor]
    variant: exercises.perceptron.mistakes.input_not_used
    title: {en: Corrections ignore the input, fr: Corrections sans l’entrée}
    hint:
      en: Every weight moves by the same amount. Each correction should depend on the attribute that the weight multiplies.
      fr: Tous les poids bougent autant. Chaque correction doit dépendre de l’attribut que le poids multiplie.
  last-example-skipped:
    edits: [bound, number]
    title: {en: The last example is skipped, fr: Le dernier exemple est oublié}
    hint:
      en: "`range(n)` already stops at `n - 1`."
      fr: "`range(n)` s’arrête déjà à `n - 1`."
  two-inputs-only:
    edits: []
    title: {en: Only two inputs are handled, fr: Seules deux entrées sont gérées}
    hint:
      en: Keep the weights in a list as long as an example needs, and loop over its attributes.
      fr: Rangez les poids dans une liste dont la taille dépend des exemples, et parcourez les attributs avec une boucle.
  single-pass:
    edits: [indentation, extra]
    title: {en: Only one pass, fr: Une seule passe}
    hint:
      en: The passes must repeat while there are errors. Check the loop around them, and how far `return` is indented.
      fr: Les passes doivent se répéter tant qu’il reste des erreurs. Vérifiez la boucle qui les entoure et l’indentation du `return`.
  hard-coded-weights:
    edits: []
    title: {en: The weights are not learnt, fr: Les poids ne sont pas appris}
    hint:
      en: The script must find the weights itself, by correcting them at each example that it gets wrong.
      fr: Le script doit trouver les poids lui-même, en les corrigeant à chaque exemple mal classé.
  errors-not-reset:
    edits: [reset, start]
    title: {en: The error count is never reset, fr: Le compteur d’erreurs n’est pas remis à zéro}
    hint:
      en: Each pass counts its own errors. Where does your counter go back to zero?
      fr: Chaque passe compte ses propres erreurs. Où votre compteur revient-il à zéro ?
  never-stops:
    edits: []
    title: {en: No working version 1, fr: Pas de version 1 qui fonctionne}
    hint:
      en: Remember something of the previous pass, its errors or its weights, and stop when the new pass does no better.
      fr: Gardez une trace de la passe précédente, ses erreurs ou ses poids, et arrêtez-vous quand la nouvelle ne fait pas mieux.
  stops-at-once:
    edits: [misplaced, copy, extreme]
    title: {en: Version 1 gives up too soon, fr: La version 1 abandonne trop tôt}
    hint:
      en: Print the two values that your stopping test compares. Is the old one really from the previous pass, and a copy?
      fr: Affichez les deux valeurs que compare votre test d’arrêt. L’ancienne vient-elle bien de la passe précédente, et est-ce une copie ?
  syntax-error:
    title: {en: Syntax error, fr: Erreur de syntaxe}
    hint:
      en: Run the file once more just before you send it.
      fr: Exécutez le fichier une dernière fois juste avant de l’envoyer.

data:
  # Bias first, at a rate of 0.01. They are scaled to each script's own rate.
  starts:
    xor: [-0.1, -0.1, 0.2]
    virginica: [1, -3, 0]
    virginica-settled: [-2.31, 0.111, 1.207]  # where the reference is shortly before its weights settle
  # What to answer to `input()`, by the first pattern that the prompt matches. An empty list means a menu.
  prompts:
    'choi|menu|option|version|\bo ?/ ?n|\by ?/ ?n|oui|yes|appu|quitter|(^|\s)1\)|fonction|porte': []
    'taux|\beta\b|η|\bpas\b|rate|alpha': ["0.01"]
    'seuil|epsilon|tolerance|threshold': ["0.001"]
    'patience': ["20"]
    'max|iteration|epoch|epoque|tours': ["1000"]
    '(nombre|nb|combien|number|many).*(entree|attribut|input)': ["2", "4"]
    '(nombre|nb|combien|number|many).*(exemple|example|donnee|point)': ["4"]
    'attendu|sortie|label|classe|output': ["0", "0", "0", "1"]
    'attribut|exemple \d|\bx\d': ["0", "0", "0", "1", "1", "0", "1", "1"]
    'poids|biais|weight|bias|initial|depart|\b[abcw]\d? ?[=:?]': ["-1", "1", "-1 -1 2", "-1,-1,2", "[-1,-1,2]", "", "-1 2", "-1 -1 2 1 1"]
  # What to pass to a function that nothing calls, by the first pattern that "name: type" matches.
  arguments:
    '^(eta|η|pas|alpha|lr|taux|rate|learning_rate|mu|nu|epsilon_?)\w*:': ["0.01"]
    '^(seuil|eps|tol|thresh|prec)\w*:': ["0.001"]
    '^patience': ["20"]
    'max|iter|epoch|epoq|tour|limit': ["1000"]
    '^(titre|nom|title|name|label)(_\w*)?:( str| )?$|: str': ['"test"']
    '^(dessin|trace|affich|graph|plot|verbose|fig|show|draw)|: bool': ["False", "True"]
    '^ax': ['__import__("matplotlib.pyplot").pyplot.gca()']
    '^(n|nb|no|num|number|dim\w*|taille|nombre|width|size)(_\w*)?:|(size|dim\w*|count):|^n(b|um)?(in|feat|ent|att)|: int': ["2", "1"]
    '^(a|b|c|w\d|p\d|b0|biais|bias|theta)(_?(0|ini|dep)\w*)?:( float| )?$|: float': ["-1.0"]
    '^(poids|w|p|coef|weight|theta|init|depart|start)|poids':
      [&three "[-1.0, -1.0, 2.0]", &two "[-1.0, 2.0]", '__import__("numpy").array([-1.0, -1.0, 2.0])']
    '^(train\w*_)?(sort|y|s:|label|etiq|cible|attend|class|target|output|expect|desir)|sortie':
      - &labels "[0, 0, 0, 1]"
      - '__import__("numpy").array([0, 0, 0, 1])'
      - '__import__("numpy").array([-1, -1, -1, 1])'
    '^col': [&columns "[[0, 0, 1, 1], [0, 1, 0, 1]]", '__import__("numpy").array([[0.0, 0, 1, 1], [0, 1, 0, 1]])']
    '^(train\w*_)?(entr|x|e:|donn|data|input|ex|ech|jeu|base|point|feat|sampl|row|set)|entree':
      - &rows "[[0, 0], [0, 1], [1, 0], [1, 1]]"
      - &array '__import__("numpy").array([[0.0, 0], [0, 1], [1, 0], [1, 1]])'
      - &pairs "[([0, 0], 0), ([0, 1], 0), ([1, 0], 0), ([1, 1], 1)]"
      - '[(__import__("numpy").array([k // 2, k % 2], float), k // 3) for k in range(4)]'
      - *columns
      - "[[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]]"
      - '__import__("numpy").array([[0.0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]])'
    '': [*rows, *labels, *three, "0.01", *two, *array, *pairs, *columns]
