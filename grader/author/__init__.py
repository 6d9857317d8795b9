"""What a course's author does with it: verify, pack, hand out starters, and get a schema for the editor."""
