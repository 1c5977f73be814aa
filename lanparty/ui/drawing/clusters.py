"""Splits text into what a reader takes for single characters. No window is needed."""

import re

_ADDED = "[\u0300-\u036f\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_JOINED = "\u200d[\u2190-\u2bff\U0001f000-\U0001faff]"
_CLUSTER = re.compile(f"{_FLAG}|.{_ADDED}(?:{_JOINED}{_ADDED})*", re.DOTALL)


def clusters(text: str) -> list[str]:
    """An emoji stays with its skin tone and what is joined to it, and a letter with its accents."""
    return _CLUSTER.findall(text)
