"""Makes players' text safe to draw, log and print."""

import unicodedata

NAME_LIMIT = 24
STATUS_LIMIT = 60
CHAT_LIMIT = 500

_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
# These reverse the text that follows them. Other format characters spell real words and emoji.
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """The text without control characters."""
    if text.isprintable():
        return text
    return "".join(
        char
        for char in text
        if unicodedata.category(char) not in _UNPRINTABLE and char not in _DIRECTION_OVERRIDES
    )


def clean_name(text: str) -> str:
    return printable(text).strip()[:NAME_LIMIT].strip()
