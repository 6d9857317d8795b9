title: Run-length encoding
statement: '`"aab"` is encoded as `[("a", 2), ("b", 1)]`.'
functions:
  encode: {arguments: {text: 'text(0, 12, "abc")'}, reference: reference.runs.encode}
  decode: {arguments: [runs], inputs: exercises.inputs.runs, reference: reference.runs.decode}
criteria:
  encode: {title: Encoding, function: encode, credit: {last-run-lost: 0.5}}
  decode: {title: Decoding, function: decode}
  both: {title: Round trip, function: encode, property: exercises.laws.round_trip}
mistakes:
  last-run-lost:
    title: The last run is lost
    hint: A run also ends when the text does.
    variant: exercises.mistakes.last_run_lost
