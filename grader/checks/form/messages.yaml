form.no-function:
  en: No function of your own is concerned, so this criterion does not apply.
  fr: "Ce critère ne s’applique pas : il ne concerne aucune des fonctions de votre script."

form.header.pass:
  en: The opening comment gives everything that is asked for.
  fr: Le commentaire d’en-tête donne tout ce qui est demandé.
form.header.fail:
  en: The opening comment is absent or incomplete in {count} files out of {total}.
  fr: Le commentaire d’en-tête est absent ou incomplet dans {count} fichiers sur {total}.
form.header.none:
  en: "`{name}` does not open with a comment."
  fr: "`{name}` ne commence pas par un commentaire."
form.header.lacks:
  en: The opening comment of `{name}` lacks {items}.
  fr: Dans l’en-tête de `{name}`, il manque {items}.
form.header.unsure:
  en: It is not clear whether the opening comment of `{name}` gives {items}.
  fr: Il n’est pas certain que l’en-tête de `{name}` donne {items}.
form.header.late:
  en: The header of `{name}` is complete, but comes after some code instead of opening the file.
  fr: L’en-tête de `{name}` est complet, mais il vient après du code au lieu d’ouvrir le fichier.
form.header.title:
  en: a title
  fr: le titre
form.header.purpose:
  en: the purpose (a sentence on what the script does)
  fr: l’objet (une phrase sur ce que fait le script)
form.header.authors:
  en: the authors
  fr: les auteurs
form.header.date:
  en: the date
  fr: la date

form.comments.pass:
  en: Each of your functions has a comment that gives everything that is asked for.
  fr: Chacune de vos fonctions a un commentaire qui donne tout ce qui est demandé.
form.comments.fail:
  en: The comment is absent or incomplete for {count} functions out of {total}.
  fr: Le commentaire est absent ou incomplet pour {count} fonctions sur {total}.
form.comments.none:
  en: "`{name}` has no comment."
  fr: "`{name}` n’a pas de commentaire."
form.comments.template:
  en: The comment of `{name}` is a template that was not filled in.
  fr: Le commentaire de `{name}` est un modèle qui n’a pas été rempli.
form.comments.empty:
  en: "The comment of `{name}` says nothing about it: it holds only code or filler."
  fr: "Le commentaire de `{name}` ne dit rien de la fonction : il ne contient que du code ou du remplissage."
form.comments.strangers:
  en: The comment of `{name}` speaks of {names}, which this function does not have. It seems to be written for another one.
  fr: Le commentaire de `{name}` parle de {names}, que cette fonction n’utilise pas. Il semble écrit pour une autre fonction.
form.comments.off-subject:
  en: The comment of `{name}` seems to be about neither this function nor the exercise.
  fr: Le commentaire de `{name}` ne semble porter ni sur cette fonction ni sur l’exercice.
form.comments.draws-nothing:
  en: The comment of `{name}` speaks of drawing, but the function seems to draw nothing.
  fr: Le commentaire de `{name}` annonce un dessin, mais la fonction ne semble rien dessiner.
form.comments.returns-nothing:
  en: The comment of `{name}` gives a result, but the function returns nothing.
  fr: Le commentaire de `{name}` annonce un résultat, mais la fonction ne renvoie rien.
form.comments.returns-other:
  en: The comment of `{name}` gives a kind of result that the function does not return.
  fr: Le commentaire de `{name}` annonce un résultat d’une autre nature que celui que renvoie la fonction.
form.comments.other-job:
  en: The comment of `{name}` seems to describe another job than the one that its name announces.
  fr: Le commentaire de `{name}` semble décrire un autre rôle que celui qu’annonce son nom.
form.comments.copied:
  en: The comment of `{name}` is that of `{other}`, or nearly, although their code differs.
  fr: Le commentaire de `{name}` reprend celui de `{other}`, ou presque, alors que leur code diffère.
form.comments.lacks:
  en: The comment of `{name}` lacks {items}.
  fr: Dans le commentaire de `{name}`, il manque {items}.
form.comments.unsure:
  en: It is not clear whether the comment of `{name}` gives {items}.
  fr: Il n’est pas certain que le commentaire de `{name}` indique {items}.
form.comments.purpose:
  en: what the function does
  fr: le rôle de la fonction
form.comments.parameters:
  en: the meaning of the parameters ({names})
  fr: le sens des paramètres ({names})
form.comments.preconditions:
  en: the preconditions (write “none” if there are none)
  fr: les préconditions (écrivez « aucune » s’il n’y en a pas)
form.comments.result:
  en: what it returns
  fr: la valeur renvoyée

form.types.pass:
  en: Each of your functions gives the types that are asked for.
  fr: Chacune de vos fonctions indique les types demandés.
form.types.fail:
  en: Types are missing in {count} functions out of {total}.
  fr: Il manque des types dans {count} fonctions sur {total}.
form.types.lacks:
  en: "`{name}` has no type annotation for {items}."
  fr: "`{name}` n’a pas d’annotation de type pour {items}."
form.types.unsure:
  en: For {items}, `{name}` gives the type in its comment, not as an annotation.
  fr: Pour {items}, `{name}` indique le type dans son commentaire, et non par une annotation.
form.types.parameter:
  en: "`{name}`"
  fr: "`{name}`"
form.types.result:
  en: its result
  fr: son résultat
form.types.no-result:
  en: its result (`-> None`, since it returns nothing)
  fr: son résultat (`-> None`, puisqu’elle ne renvoie rien)
