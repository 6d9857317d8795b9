title: {en: Three groups by k-means, fr: Trois groupes par les k-moyennes}
statement:
  en: |
    Split these points into three groups by k-means, with three of them as the first centres.

        points = {{ points | string }}

    Each iteration gives every point to its nearest centre, by Euclidean distance, then moves each centre to the
    mean of its points. Print the sum of the squared distances from the points to their centres at each iteration.
    Stop when the centres no longer move. Draw the points and the final centres. Name and arrange things as you like.
  fr: |
    Répartissez ces points en trois groupes par les k-moyennes, avec trois d’entre eux comme premiers centres.

        points = {{ points | string }}

    Chaque itération rattache chaque point au centre le plus proche, en distance euclidienne, puis place chaque
    centre à la moyenne de ses points. Affichez à chaque itération la somme des carrés des distances des points à
    leur centre. Arrêtez-vous quand les centres ne bougent plus. Tracez les points et les centres finaux. Les noms
    et l’organisation sont libres.
data:
  points: [[1.0, 1.2], [1.4, 0.8], [0.7, 1.9], [1.9, 1.5], [2.6, 2.9], [5.1, 4.8], [5.6, 5.5], [4.4, 5.2],
           [3.9, 3.8], [6.0, 4.3], [8.2, 1.1], [7.5, 1.9], [8.8, 2.3], [6.7, 2.6], [9.1, 0.6]]
each:
  check: watch
  algorithm:
    step: exercises.kmeans.step
    starts: [[[1.0, 1.2], [1.4, 0.8], [0.7, 1.9]], [[7.5, 1.9], [8.8, 2.3], [6.7, 2.6]]]
    any_order: true
    prompts: {'\bk\b|group|clus|class': ["3"], 'indi|index|point|cent': ["0", "5", "10"]}
    arguments: {'^(k|n_?cl|nb)': ["3"]}
  script: reference.kmeans
criteria:
  update: {title: {en: The iteration, fr: L’itération}, property: steps, points: 8}
  shown:
    title: {en: The sum is printed, fr: La somme est affichée}
    property: prints
    quantity: [exercises.kmeans.spread, exercises.kmeans.spread_in_old_groups, exercises.kmeans.spread_around_means]
    mistakes: [not-squared]
    points: 4
  stops: {title: {en: The loop ends, fr: La boucle s’arrête}, property: stops, points: 4}
  figure: {title: Figure, property: draws, dots: exercises.kmeans.points_and_centres, points: 4}
mistakes:
  manhattan:
    title: {en: The distance is not Euclidean, fr: La distance n’est pas euclidienne}
    hint: {en: Square each difference before you add them., fr: Élevez chaque écart au carré avant de sommer.}
    variant: exercises.kmeans.manhattan
  not-squared:
    title: {en: The distances are not squared, fr: Les distances ne sont pas au carré}
    variant: exercises.kmeans.total_distance
  cap-only: {edits: [], title: {en: A fixed number of iterations, fr: Un nombre fixe d’itérations}}
  stops-early:
    edits: [sign, copy, extreme]
    title: {en: The loop ends too soon, fr: La boucle s’arrête trop tôt}
    hint: {en: "Are the old centres really a copy?", fr: "Les anciens centres sont-ils bien une copie ?"}
