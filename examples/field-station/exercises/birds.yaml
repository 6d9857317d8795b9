# A data lab. Both tables are made up.
title: {en: The birds that were weighed, fr: Les oiseaux pesés}
statement:
  en: |
    `birds.csv` has a row for each bird. Those that escaped before they were weighed have no mass: leave them out of all
    that follows. Your script or notebook must work on any file with these columns.

    1. Compute `weighed`, the table of the remaining birds, and `mean_mass`, their mean mass.
    2. Compute `by_species`, a Series of the mean mass of each species, the heaviest first.
    3. Draw those means as a bar chart, with a title and a label for the masses.
    4. Plot mass (y) against wing length (x), with a colour for each species, labelled axes and a legend.
  fr: |
    `birds.csv` a une ligne par oiseau. Ceux qui se sont échappés avant la pesée n’ont pas de masse : écartez-les de tout
    ce qui suit. Votre script ou notebook doit fonctionner sur tout fichier ayant ces colonnes.

    1. Calculez `weighed`, la table des oiseaux restants, et `mean_mass`, leur masse moyenne.
    2. Calculez `by_species`, une Series de la masse moyenne de chaque espèce, la plus lourde en premier.
    3. Tracez ces moyennes en barres, avec un titre et un nom pour l’axe des masses.
    4. Tracez la masse (y) selon la longueur d’aile (x), avec une couleur par espèce, des axes nommés et une légende.
files: [birds.csv]
each: {check: variable, reference: reference.birds, other_data: {birds.csv: other/birds.csv}}
criteria:
  weighed: {title: {en: The table, fr: La table}, name: weighed}
  mean: {title: {en: The mean mass, fr: La masse moyenne}, name: mean_mass}
  species: {title: {en: The means by species, fr: Les moyennes par espèce}, name: by_species, points: 2}
  bars: {check: figure, title: {en: The bar chart, fr: Le diagramme en barres}, reference: reference.birds, plot: 1, points: 2}
  scatter: {check: figure, title: {en: The scatter plot, fr: Le nuage de points}, reference: reference.birds, plot: 2, points: 2}
mistakes:
  zero-mass:
    title: {en: A missing mass counts as zero, fr: Une masse absente compte pour zéro}
    hint:
      en: Those birds were not weighed. Drop their rows, rather than fill them in.
      fr: Ces oiseaux n’ont pas été pesés. Supprimez leurs lignes, au lieu de les compléter.
    variant: exercises.wrong.zero_mass
