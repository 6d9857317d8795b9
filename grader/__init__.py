"""The grading engine. It grades any course and knows nothing of a course's subject."""

__version__ = "0.2.0"
