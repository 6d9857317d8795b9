title: {en: Gini and entropy, fr: Gini et entropie}
statement:
  en: |
    Each row counts $n$ patients, well (`bp`) or ill (`m`), by temperature and by whether their throat
    (`gorge`) is sore.
    {{ table | table }}
    A tree tests the temperature at its root $ε$. Position 1 is the low branch, and 2 the other. Position 1
    then tests the throat: 11 is sore, and 12 is not.

    1. Compute the Gini impurity $1 − \sum p^2$ at the five positions.
    2. Compute their entropy, in bits.
    3. Compute each attribute's gain at the root, with both measures. Which attribute wins?
  fr: |
    Chaque ligne compte $n$ patients, bien portants (`bp`) ou malades (`m`), selon leur température et l’état
    de leur gorge.
    {{ table | table }}
    Un arbre teste la température à sa racine $ε$. La position 1 est la branche basse, et 2 l’autre. En 1, il
    teste la gorge : 11 si elle est irritée, 12 sinon.

    1. Calculez l’impureté de Gini $1 − \sum p^2$ aux cinq positions.
    2. Calculez leur entropie, en bits.
    3. Calculez le gain de chaque attribut à la racine, avec les deux mesures. Quel attribut l’emporte ?

data:
  table: |
    temperature  gorge    n   classe
    <37.5        irritee  6   bp
    <37.5        irritee  37  m
    <37.5        saine    91  bp
    <37.5        saine    1   m
    ≥37.5        irritee  2   bp
    ≥37.5        irritee  21  m
    ≥37.5        saine    1   bp
    ≥37.5        saine    41  m
  classes: [bp, m]
  branches: {temperature: [<37.5, ≥37.5], gorge: [irritee, saine]}
  aliases: {gorge irritée: gorge, throat: gorge, sore throat: gorge, température < 37.5: temperature}
variants:
  draw: exercises.trees.variants.impurities

mistakes: [natural-log, decimal-log, halved-gini, remainder-for-gain]
each:
  check: answer
  solver: exercises.trees.solvers.impurities
  hint:
    en: A gain is the node's impurity less the mean of its children's, weighted by their sizes.
    fr: Un gain est l’impureté du nœud moins la moyenne de celles de ses fils, pondérée par leurs effectifs.
criteria:
  gini:
    title: {en: Gini impurities, fr: Impuretés de Gini}
  entropy:
    title: Entropies
  gains_gini:
    title: {en: Gains with Gini, fr: Gains avec Gini}
  gains_entropy:
    title: {en: Gains with entropy, fr: Gains avec l’entropie}
  best_attribute:
    title: {en: Attribute with the highest gain, fr: Attribut de plus fort gain}
