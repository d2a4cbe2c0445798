"""The one way in which anything says no."""


class Refusal(Exception):
    """Something cannot be done, and nothing has changed.

    The message is plain text for the person who asked: it names the cause and what to do instead.
    """
