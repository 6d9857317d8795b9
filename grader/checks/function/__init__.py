"""The checks that try a program on examples: `function`, `class`, `output` and `study`."""
