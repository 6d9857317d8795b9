title: Physics
libraries: [numpy, matplotlib.pyplot]
public: [exercises.spring]
