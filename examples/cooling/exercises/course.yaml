# yaml-language-server: $schema=../../../docs/schema/course.json
title: {en: Differential equations, fr: Équations différentielles}
libraries: [numpy, matplotlib.pyplot]
public: [exercises.euler]
