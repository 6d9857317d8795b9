# What a course can write in Python: a strategy and a property (runs), a property on files (lines), and a check (tidy).
title: Python of your own
checks: {width: exercises.width.WidthCheck}
public: [exercises.width, exercises.laws]
