"""`check: answer`: questions that are answered on a sheet."""
