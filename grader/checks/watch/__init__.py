"""`check: watch`: scripts with no fixed interface."""
