"""The released way to ask for a message's Chinese. New code calls `subsumo.messages.translated`."""

from subsumo.messages import translated


def in_chinese(english: str) -> str:
    """The Chinese of one of Subsumo's messages. Any other text stays as it is."""
    return translated(english, "zh")
