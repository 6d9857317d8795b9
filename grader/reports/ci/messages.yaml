ci.result:
  en: "Result"
  fr: "Résultat"
ci.subject:
  en: "What was checked"
  fr: "Ce qui est vérifié"
ci.points:
  en: "Points"
  fr: "Points"
gradescope.pending:
  en: "The score counts only the points that are certain. Your instructor will decide the rest."
  fr: "Le score ne compte que les points acquis. Votre enseignant décidera du reste."
gradescope.not-graded:
  en: "Not graded"
  fr: "Non corrigé"
gradescope.refused:
  en: "Your work was not graded, because the autograder could not run safely. The score shown is not a grade. Please tell your instructor."
  fr: "Votre travail n’a pas été corrigé, car le correcteur n’a pas pu fonctionner en toute sécurité. Le score affiché n’est pas une note. Merci de prévenir votre enseignant."
