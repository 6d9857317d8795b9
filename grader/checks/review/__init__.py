"""`check: review`: work that a person marks."""
