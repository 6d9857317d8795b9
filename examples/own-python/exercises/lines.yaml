title: Numbering lines
statement: Copy a text file, with `1 `, `2 ` and so on before its lines.
functions:
  number_lines: {arguments: [source, target], reference: reference.lines.number_lines}
criteria:
  right:
    title: The lines are numbered
    property: exercises.files.numbers_lines
    examples: 20
    arguments: {words: "list(text(1, 5), 1, 4)"}
