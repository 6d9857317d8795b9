gradescope.a-zip:
  en: "a name that ends in `.zip`"
  fr: "un nom qui finit par `.zip`"
gradescope.written:
  en: "Upload {file} to Gradescope, and set the autograder’s points to {out_of}. The file holds the solutions: do not give it to students."
  fr: "Déposez {file} dans Gradescope, et réglez les points du correcteur sur {out_of}. Ce fichier contient les solutions : ne le donnez pas aux étudiants."
gradescope.unconfined:
  en: "Nothing was graded, because this container cannot confine student code: {gaps}."
  fr: "Rien n’a été corrigé, car ce conteneur ne peut pas isoler le code des étudiants : {gaps}."
gradescope.confined:
  en: "The sandbox passed its canary test, with the method `{method}`."
  fr: "L’isolement a été vérifié, avec la méthode `{method}`."
gradescope.variants:
  en: "Gradescope gives submissions no names, so variants cannot follow them. Set `variants: address` in this assignment."
  fr: "Gradescope ne nomme pas les rendus : les variantes ne peuvent donc pas en dépendre. Indiquez `variants: address` dans ce devoir."
