"""Watches a script that has no fixed interface. It runs in the sandbox, and judges nothing."""
