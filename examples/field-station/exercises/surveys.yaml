# An endless generator, a function as an argument, a required type of result, and chance.
title: {en: Planning surveys, fr: Préparer les relevés}
statement: {en: Days and plots are numbered., fr: Les jours et les parcelles sont numérotés.}
functions:
  visits:
    doc:
      en: yields the day `first`, then a day every `gap` days, without end.
      fr: produit le jour `first`, puis un jour tous les `gap` jours, sans fin.
    arguments: {first: "int(1, 30)", gap: "int(1, 14)"}
    yields: 6
    reference: reference.surveys.visits
  suitable:
    doc:
      en: returns the days for which `test` is true, in order.
      fr: renvoie, dans l’ordre, les jours pour lesquels `test` est vraie.
    arguments:
      test: "function(lambda day: day % 7 < 5, lambda day: day > 10)"
      days: list(int(1, 30), 0, 6)
    returns: list
    reference: reference.surveys.suitable
  pick_plot:
    doc:
      en: returns a plot from 1 to `count` at random, all being as likely.
      fr: renvoie au hasard une parcelle de 1 à `count`, toutes ayant la même chance.
    arguments: {count: "int(2, 6)"}
    random: true
    reference: reference.surveys.pick_plot
criteria:
  visits: {title: {en: The days of the visits, fr: Les jours de visite}, function: visits}
  suitable: {title: {en: The suitable days, fr: Les jours favorables}, function: suitable}
  fair: {title: {en: The draw is fair, fr: Le tirage est équitable}, function: pick_plot, property: same-distribution}
