title: {en: The field station, fr: La station de terrain}
libraries: [pandas, matplotlib]
assignments:
  week1:
    title: {en: Week 1, fr: Semaine 1}
    exercises: [rings, nets, surveys]
  week2:
    title: {en: Week 2, fr: Semaine 2}
    exercises: [birds]
