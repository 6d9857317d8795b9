figure.right:
  en: The plot shows the right data.
  fr: Le graphique montre les bonnes données.
figure.absent:
  en: The script draws no plot with Matplotlib or pandas.
  fr: Le script ne trace aucun graphique avec Matplotlib ou pandas.
figure.wrong-kind:
  en: "The script does not draw {kind}."
  fr: "Le script devrait tracer {kind}."
figure.lacks:
  en: "The plot lacks {things}."
  fr: "Il manque au graphique {things}."
figure.unlabelled:
  en: "The data are right, but the plot lacks {things}."
  fr: "Les données sont justes, mais il manque au graphique {things}."
figure.here:
  en: The plot that was compared is drawn here.
  fr: Le graphique qui a été comparé est tracé ici.
figure.swapped:
  en: "The points are right, but x and y are swapped."
  fr: "Les points sont justes, mais les abscisses et les ordonnées sont inversées."
figure.swapped-labels:
  en: The data are right, but each axis bears the other’s label.
  fr: Les données sont justes, mais chaque axe porte le nom de l’autre.
figure.wrong.points:
  en: The points are not those expected.
  fr: Les points ne sont pas ceux qui sont attendus.
figure.wrong.line:
  en: A line is missing, or does not go through the expected points.
  fr: Une courbe manque, ou ne passe pas par les points attendus.
figure.wrong.error-bars:
  en: The data are right, but their error bars are absent or do not have the expected lengths.
  fr: Les données sont justes, mais leurs barres d’erreur sont absentes ou n’ont pas les longueurs attendues.
figure.wrong.bars:
  en: The bars do not have the expected lengths, or do not stand by the right names.
  fr: Les barres n’ont pas les longueurs attendues, ou ne portent pas les bons noms.
figure.wrong.histogram:
  en: The histogram does not count the expected values, or not in the bins that were asked for.
  fr: L’histogramme ne compte pas les valeurs attendues, ou pas dans les classes demandées.
figure.wrong.pie:
  en: The slices do not have the expected shares, or do not bear the right names.
  fr: Les parts n’ont pas les tailles attendues, ou ne portent pas les bons noms.
figure.wrong.box:
  en: The boxes do not have the expected quartiles, or do not stand by the right names.
  fr: Les boîtes n’ont pas les quartiles attendus, ou ne portent pas les bons noms.
figure.wrong-legend:
  en: "The legend gives the name `{text}` to the wrong data."
  fr: "La légende donne le nom `{text}` aux mauvaises données."
figure.more:
  en: The plot shows the expected data, and other series too. Your instructor will decide.
  fr: "Le graphique montre les données attendues, mais aussi d’autres séries : votre enseignant tranchera."
figure.unreadable:
  en: Part of the figure is drawn in a way that cannot be read here, so your instructor will decide.
  fr: "Une partie de la figure est tracée d’une façon que le correcteur ne sait pas lire : votre enseignant tranchera."
figure.yours: {en: Your plot, fr: Votre graphique}
figure.yours.titled: {en: "Your plot: {title}", fr: "Votre graphique : {title}"}
figure.expected: {en: Expected plot, fr: Graphique attendu}
figure.expected.titled: {en: "Expected plot: {title}", fr: "Graphique attendu : {title}"}
figure.kind.points: {en: a scatter plot, fr: un nuage de points}
figure.kind.line: {en: a line, fr: une courbe}
figure.kind.bars: {en: a bar chart, fr: un diagramme en barres}
figure.kind.error-bars: {en: error bars, fr: des barres d’erreur}
figure.kind.histogram: {en: a histogram, fr: un histogramme}
figure.kind.pie: {en: a pie chart, fr: un diagramme circulaire}
figure.kind.box: {en: a box plot, fr: des boîtes à moustaches}
figure.label.title: {en: a title, fr: un titre}
figure.label.x: {en: a label on the x axis, fr: un nom pour l’axe des abscisses}
figure.label.y: {en: a label on the y axis, fr: un nom pour l’axe des ordonnées}
figure.label.legend: {en: a legend, fr: une légende}
figure.label.entries: {en: an entry in the legend for each series, fr: une entrée de légende pour chaque série}
figure.label.groups: {en: a colour or a marker for each of the groups asked for, fr: une couleur ou un symbole pour chacun des groupes demandés}
figure.label.names: {en: the names of the categories, fr: le nom des catégories}
figure.label.log: {en: a logarithmic scale, fr: une échelle logarithmique}
figure.label.mentioning: {en: "{label} that mentions `{word}`", fr: "{label} qui mentionne `{word}`"}
figure.spec.absent:
  en: "The reference draws no such plot. Points, lines, bars, histograms, pies and boxes can be judged, and `plot` counts the axes that hold them from 1."
  fr: "La référence ne trace pas ce graphique. Seuls les points, courbes, barres, histogrammes, secteurs et boîtes sont jugés, et `plot` compte à partir de 1 les axes qui en portent."
figure.verify.asks:
  en: "It asks for {things}."
  fr: "Il faut {things}."
