"""The data that every stage shares: submissions, scripts, verdicts, results and messages."""
