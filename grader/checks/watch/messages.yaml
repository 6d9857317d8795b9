watch.syntax:
  en: "Python cannot read this line: {problem}."
  fr: "Python n’arrive pas à lire cette ligne : {problem}."
watch.nothing-runs:
  en: The script has a syntax error, so none of it runs.
  fr: "Le script contient une erreur de syntaxe : rien ne s’exécute."
watch.crash:
  en: "Python stops here with `{error}: {text}`."
  fr: "Python s’arrête ici sur `{error}: {text}`."
watch.stopped.cpu:
  en: The script timed out in a single computation, so its behaviour could not be judged.
  fr: "Le script a dépassé le temps permis dans un seul calcul : son comportement n’a pas pu être jugé."
watch.stopped.wall:
  en: The script timed out twice while waiting for something, so its behaviour could not be judged.
  fr: "Le script a dépassé deux fois le temps permis en attendant quelque chose : son comportement n’a pas pu être jugé."
watch.stopped.memory:
  en: The script used more memory than allowed, so its behaviour could not be judged.
  fr: "Le script a dépassé la mémoire permise : son comportement n’a pas pu être jugé."
watch.stopped.output:
  en: The script wrote more than allowed, so its behaviour could not be judged.
  fr: "Le script a écrit plus de données que permis : son comportement n’a pas pu être jugé."
watch.stopped.exit:
  en: The script ended Python abruptly, so its behaviour could not be judged.
  fr: "Le script a arrêté Python brutalement : son comportement n’a pas pu être jugé."
watch.stopped.protocol:
  en: The script disturbed the recording of its run, so its behaviour could not be judged.
  fr: "Le script a perturbé l’enregistrement de son exécution : son comportement n’a pas pu être jugé."
