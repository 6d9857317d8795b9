programs.far:
  en: "Each weight should end within {within} of the least-squares solution, `{best}`."
  fr: "Chaque poids devrait finir à moins de {within} de la solution des moindres carrés, `{best}`."
programs.passes:
  en: "It lists {count} {count:error|errors}: there should be one for each pass, and from 1 to {most} passes."
  fr: "La liste compte {count} {count:erreur|erreurs} : il en faut une par passe, et de 1 à {most} passes."
programs.idle:
  en: The weights hardly move, though they fit the sample badly.
  fr: Les poids ne bougent presque pas, alors qu’ils conviennent mal à l’échantillon.
programs.early:
  en: "It stops after pass {count}, which still moves a weight by {move:.3g}."
  fr: "L’apprentissage s’arrête après la passe {count}, qui déplace encore un poids de {move:.3g}."
programs.late:
  en: "It goes on after pass {count}, which moved no weight by more than the threshold."
  fr: "L’apprentissage continue après la passe {count}, qui n’a déplacé aucun poids de plus que le seuil."
programs.last-error:
  en: The last error should be E for the weights that are returned.
  fr: La dernière erreur doit être E pour les poids renvoyés.
programs.rises:
  en: "The rate is below the bound, yet pass {count} raises the error from {before} to {after}."
  fr: "Le pas est sous la borne, et pourtant la passe {count} fait monter l’erreur de {before} à {after}."
programs.points-moved:
  en: The points should stay the same, in the same order.
  fr: Les points doivent rester les mêmes, dans le même ordre.
programs.not-a-class:
  en: Every class should still be 1 or −1.
  fr: Chaque classe doit encore valoir 1 ou −1.
programs.flipped:
  en: "It changes {changed} {changed:class|classes} instead of {count}."
  fr: "La fonction change {changed} {changed:classe|classes} au lieu de {count}."
programs.not-random:
  en: It flips examples that follow one another, instead of choosing them at random.
  fr: La fonction inverse des exemples qui se suivent, au lieu de les tirer au hasard.
programs.differences:
  en: The expected values are the slopes of E, measured by nudging each weight.
  fr: Les valeurs attendues sont les pentes de E, mesurées en déplaçant un peu chaque poids.
programs.step-rises:
  en: "Taking {rate} times this gradient from the weights raises E from {before:.8g} to {after:.8g}."
  fr: "Retirer aux poids {rate} fois ce gradient fait monter E de {before:.8g} à {after:.8g}."
programs.no-slope:
  en: A step against this gradient changes nothing, though E could fall.
  fr: Un pas contre ce gradient ne change rien, alors que E pourrait baisser.
programs.xor:
  en: "On `{x}` the trained network answers {output:.3f}, which is not within 0.25 of {target}."
  fr: "Sur `{x}`, le réseau entraîné répond {output:.3f}, à plus de 0,25 de {target}."
programs.decay-term:
  en: The second gradient minus the first should be 2γw, and 0 for each w0.
  fr: Le second gradient moins le premier doit valoir 2γw, et 0 pour chaque w0.
programs.classes:
  en: The keys of the result should be the classes.
  fr: Les clés du résultat doivent être les classes.
programs.not-probabilities:
  en: Each posterior should lie between 0 and 1.
  fr: Chaque probabilité a posteriori doit être comprise entre 0 et 1.
programs.sum:
  en: "The posteriors add up to {total:.8g} instead of 1."
  fr: "La somme des probabilités a posteriori vaut {total:.8g} au lieu de 1."
programs.ignores-data:
  en: "Three more examples of this description in class `{name}` should make that class more probable."
  fr: "Trois exemples de plus de cette description dans la classe `{name}` doivent rendre celle-ci plus probable."
programs.row-order:
  en: The same examples in the opposite order should give the same result.
  fr: Les mêmes exemples dans l’ordre inverse doivent donner le même résultat.
programs.restarted:
  en: Python was restarted before the last call, which should change nothing.
  fr: Python a été relancé avant le dernier appel, ce qui ne doit rien changer.
programs.unknown:
  en: Words outside the vocabulary should change nothing.
  fr: Les mots hors du vocabulaire ne doivent rien changer.
programs.priors:
  en: A text with no word of the vocabulary should get each P(k).
  fr: Un texte sans aucun mot du vocabulaire doit obtenir les P(k).
programs.root: {en: At the root, fr: À la racine}
programs.node: {en: "Where `{path}`", fr: "Là où `{path}`"}
programs.leaf-or-test:
  en: "{at}, there should be a leaf if the examples have one class or no attribute is left, and a test otherwise."
  fr: "{at}, il faut une feuille si les exemples sont d’une seule classe ou s’il ne reste aucun attribut, et un test sinon."
programs.not-majority:
  en: "{at}, the leaf is not a majority class."
  fr: "{at}, la feuille n’est pas une classe majoritaire."
programs.not-best:
  en: "{at}, the test is not one of highest gain among the attributes left."
  fr: "{at}, le test n’a pas le meilleur gain parmi les attributs restants."
programs.branches:
  en: "{at}, there should be one branch for each value that the examples there have."
  fr: "{at}, il faut une branche par valeur présente dans les exemples de ce nœud."
programs.pass: {en: Pass, fr: Passe}
programs.rate: {en: "ε = {rate}", fr: "ε = {rate}"}
programs.by-rate:
  en: The program's errors on the table of ex30, from zero weights
  fr: Erreurs du programme sur le tableau de l’exercice ex30, à partir de poids nuls
programs.by-noise:
  en: The program's errors, with and without noise
  fr: Erreurs du programme, avec et sans bruit
programs.clean: {en: Without noise, fr: Sans bruit}
programs.noisy: {en: With noise, fr: Avec bruit}
programs.retrained:
  en: Training again should replace what the file held.
  fr: Un nouvel apprentissage doit remplacer le contenu du fichier.
