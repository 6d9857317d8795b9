# yaml-language-server: $schema=../../../docs/schema/course.json
title: {en: Numerical methods, fr: Méthodes numériques}
libraries: [numpy, matplotlib.pyplot]
public: [exercises.regression, exercises.kmeans, exercises.newton]
