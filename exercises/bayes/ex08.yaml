title: {en: Programming naive Bayes on C4.5 files, fr: Programmer Bayes naïf sur des fichiers C4.5}
statement:
  en: |
    Write a naive Bayes classifier for data in the two files of C4.5. A `.names` file lists the classes on its
    first line, as in `yes, no.`, then has a line such as `sky: sun, rain, fog.` for each attribute. A `.data`
    file has one example per line: its values, then its class, as in `sun,dry,yes`. Every class has at least
    one example.

    $P(k)$ is the share of the examples in class $k$. $P(v/k)$ is Laplace's estimate: (1 + examples of class $k$
    with the value v)/(number of values of the attribute in `.names` + examples of class $k$).

    Training saves its estimates in a `.bayes` file, in a form of your choice. Classifying may happen another
    day: it has only that file and the `.names` file. Comment and annotate your script as in the lab.
  fr: |
    Écrivez un classifieur de Bayes naïf pour des données réparties dans les deux fichiers de C4.5. Le fichier
    `.names` énumère les classes en première ligne, comme `yes, no.`, puis consacre à chaque attribut une
    ligne telle que `sky: sun, rain, fog.` Le fichier `.data` porte un exemple par ligne : ses valeurs puis sa
    classe, comme `sun,dry,yes`. Chaque classe a au moins un exemple.

    $P(k)$ est la part des exemples de classe $k$. $P(v/k)$ est l’estimation de Laplace : (1 + exemples de
    classe $k$ ayant la valeur v)/(nombre de valeurs de l’attribut dans `.names` + exemples de classe $k$).

    L’apprentissage enregistre ses estimations dans un fichier `.bayes`, sous la forme de votre choix. Le
    classement peut avoir lieu un autre jour : il ne dispose que de ce fichier et du fichier `.names`.
    Commentez et annotez votre script comme au TP.

functions:
  train:
    arguments: [names_path, data_path, bayes_path]
    doc:
      en: reads the first two files and writes the third, which it replaces if it exists.
      fr: lit les deux premiers fichiers et écrit le troisième, qu’elle remplace s’il existe.
    reference: reference.programs.bayes_files.train
    steps: 100000
  classify:
    arguments: [names_path, bayes_path, description]
    doc:
      en: takes a list with one value for each attribute, and returns a dictionary of P(k/description) by class.
      fr: reçoit une liste d’une valeur par attribut, et renvoie le dictionnaire des P(k/description) par classe.
    reference: reference.programs.bayes_files.classify
    steps: 100000

each: {inputs: exercises.programs.inputs.bayes.files, examples: 25}
criteria:
  header: {check: header, points: 0.25, title: {en: Opening comment, fr: Commentaire d’en-tête}}
  comments: {check: comments, points: 0.5, title: {en: Comments on functions, fr: Commentaires des fonctions}}
  types: {check: types, points: 0.25, title: {en: Type annotations, fr: Annotations de type}}
  probabilities:
    title: {en: Posteriors are probabilities, fr: Les résultats sont des probabilités}
    property: exercises.programs.properties.bayes.probabilities
    points: 0.5
  posteriors:
    title: {en: Posteriors are right, fr: Les probabilités a posteriori sont justes}
    property: exercises.programs.properties.bayes.posteriors
    points: 1.5
    credit: {not-normalised: 0.5, two-values-assumed: 0.5, classes-for-values: 0.5, seen-values: 0.5}
  row_order:
    title: {en: The order of the rows does not matter, fr: L’ordre des lignes est sans effet}
    property: exercises.programs.properties.bayes.row_order
    points: 0.5
  saved_files:
    title: {en: Classifying needs only the saved files, fr: Le classement n’utilise que les fichiers enregistrés}
    property: exercises.programs.properties.bayes.saved_files
    examples: 5
    points: 0.5

mistakes:
  no-smoothing:
    title: {en: No Laplace smoothing, fr: Pas de lissage de Laplace}
    hint:
      en: With the statement's estimate, no value has probability zero.
      fr: Avec l’estimation de l’énoncé, aucune valeur n’a une probabilité nulle.
    variant: exercises.programs.mistakes.bayes.no_smoothing
  two-values-assumed:
    title: {en: Smoothed as if each attribute had two values, fr: Lissage fait comme pour deux valeurs}
    hint:
      en: Over the values of one attribute, the $P(v/k)$ must add up to 1.
      fr: Sur les valeurs d’un attribut, les $P(v/k)$ doivent avoir pour somme 1.
    variant: exercises.programs.mistakes.bayes.two_values_assumed
  not-normalised:
    title: {en: Posterior not normalised, fr: Probabilité a posteriori non normalisée}
    hint: {en: Bayes' formula has a denominator., fr: La formule de Bayes a un dénominateur.}
    variant: exercises.programs.mistakes.bayes.not_normalised
  priors-forgotten:
    title: {en: $P(k)$ left out, fr: $P(k)$ oubliée}
    hint:
      en: A class with more examples starts with an advantage.
      fr: Une classe qui a plus d’exemples part avec un avantage.
    variant: exercises.programs.mistakes.bayes.priors_forgotten
  classes-for-values:
    title: {en: "Smoothed by the number of classes", fr: "Lissage par le nombre de classes"}
    hint:
      en: "The denominator counts the attribute's values."
      fr: "Le dénominateur compte les valeurs de l’attribut."
    variant: exercises.programs.mistakes.bayes.classes_for_values
  seen-values:
    title: {en: "Only the values in the data are counted", fr: "Seules les valeurs des données sont comptées"}
    hint:
      en: "The `.names` file may list a value that no example has."
      fr: "Le fichier `.names` peut citer une valeur qu’aucun exemple ne prend."
    variant: exercises.programs.mistakes.bayes.seen_values
