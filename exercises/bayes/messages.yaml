bayes.joint:
  en: $P(d/k) P(k)$, for each class $k$
  fr: $P(d/k) P(k)$, pour chaque classe $k$
bayes.likelihoods:
  en: $P(d/k)$, for each class $k$
  fr: $P(d/k)$, pour chaque classe $k$
bayes.majority:
  en: The most probable class is {k}, whatever the description.
  fr: La classe la plus probable est {k}, quelle que soit la description.
bayes.error:
  en: "Add up $P(d/k) P(k)$ over the classes that the rule does not choose: {terms:.4g}."
  fr: "On additionne $P(d/k) P(k)$ sur les classes que la règle ne choisit pas : {terms:.4g}."
bayes.tosses:
  en: Here $f = {f}$, so the likelihoods are {likelihoods:.4g}. Weigh them by the priors and divide by the total.
  fr: Ici $f = {f}$, d’où les vraisemblances {likelihoods:.4g}. On les pondère par les probabilités a priori, puis on divise par le total.
bayes.next:
  en: The posteriors of the first run are the priors of the second.
  fr: Les probabilités a posteriori de la première série servent d’a priori pour la seconde.
bayes.costs:
  en: Mean cost of each decision
  fr: Coût moyen de chaque décision
bayes.thresholds:
  en: For each description, solve $p P(d/k_1) = (1 − p) P(d/k_2)$, where $k_1$ and $k_2$ are the two classes.
  fr: Pour chaque description, on résout $p P(d/k_1) = (1 − p) P(d/k_2)$, où $k_1$ et $k_2$ sont les deux classes.
bayes.stretches:
  en: The Bayes rules
  fr: Les règles de Bayes
bayes.worst:
  en: Worst error
  fr: Pire erreur
bayes.lines:
  en: Error of each rule, by p
  fr: Erreur de chaque règle selon p
bayes.occurrences:
  en: Occurrences in class {k}
  fr: Occurrences dans la classe {k}
bayes.score:
  en: Multiply $P(\text{{{k}}})$ by {factors}.
  fr: On multiplie $P(\text{{{k}}})$ par {factors}.
bayes.tie:
  en: For `{d}`, classes {classes} are tied, and either is accepted.
  fr: "Pour `{d}`, les classes {classes} sont à égalité : chacune est acceptée."
