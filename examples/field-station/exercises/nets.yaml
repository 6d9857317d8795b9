# A class, with the message of its error.
title: {en: The mist net, fr: Le filet}
statement:
  en: Birds leave the net in the order in which they were caught. `release` is never called on an empty net.
  fr: Les oiseaux quittent le filet dans l’ordre où ils ont été pris. `release` n’est jamais appelée sur un filet vide.
classes:
  Net:
    doc: {en: holds at most `capacity` birds., fr: retient au plus `capacity` oiseaux.}
    arguments: {capacity: "int(1, 4)"}
    avoids: [IndexError]
    methods:
      catch:
        doc:
          en: adds a bird, or raises `OverflowError("the net is full")`.
          fr: ajoute un oiseau, ou lève `OverflowError("the net is full")`.
        arguments: {bird: 'choice("robin", "wren", "finch")'}
        raises: [OverflowError]
      release:
        doc: {en: takes a bird out and returns it., fr: retire un oiseau et le renvoie.}
      __len__:
    reference: reference.nets.Net
criteria:
  operations:
    title: {en: Catching and releasing, fr: Prendre et relâcher}
    points: 3
    credit: {last-first: 0.5}
  message:
    title: {en: The error’s message, fr: Le message de l’erreur}
    methods: [catch]
    messages: true
mistakes:
  last-first:
    title: {en: The last bird caught leaves first, fr: Le dernier oiseau pris sort le premier}
    variant: exercises.wrong.nets.LastFirst
