title: Short lines
statement: Write any script, with short lines.
file: tidy.py
criteria:
  short: {check: width, title: Lines are short, columns: 40}
