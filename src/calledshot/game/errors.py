"""The refusals that a caller may want to tell apart."""

from calledshot.errors import Refused


class Stale(Refused):
    """The game has moved on since the command was chosen."""


class Forbidden(Refused):
    """The command is not this player's to give."""


class Unusable(Refused):
    """The game's file cannot be read or written. It is left as it was."""


class Mendable(Refused):
    """It would be carried out as the command `offer`."""

    def __init__(self, message: str, offer: str = "") -> None:
        super().__init__(message)
        self.offer = offer
