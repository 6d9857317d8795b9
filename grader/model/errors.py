"""The error that a user can fix."""

from grader.model.messages import Message, Translator


class UserError(Exception):
    """A wrong call, spec or source. The command line shows the messages and exits with status 2."""

    def __init__(self, *messages: Message) -> None:
        super().__init__(*messages)
        self.messages = messages

    def __str__(self) -> str:
        """For a traceback, such as the one that the instructor reads under an `error`."""
        return " ".join(map(Translator("en"), self.messages))
