"""Puts Arabic and Hebrew in the order and the forms in which they are drawn.

pyglet lays all text out from left to right. This covers phrases in a line, not all of Unicode's
bidirectional rules.
"""

import re
import unicodedata
from functools import cache

_LETTER = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_PHRASE = re.compile(rf"[{_LETTER}](?:[\W\d]*[{_LETTER}])*")
_CLUSTER = re.compile(r"\d+|.[\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u065f\u0670]*")
_MIRRORED = str.maketrans("()[]<>", ")(][><")


@cache
def _forms() -> dict[tuple[str, str], str]:
    """Each Arabic letter's initial, medial and final form, from Unicode's own tables."""
    forms = {}
    for code in (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEF5)):
        parts = unicodedata.decomposition(chr(code)).split()
        if len(parts) == 2:
            forms[chr(int(parts[1], 16)), parts[0]] = chr(code)
    return forms


def _turn_phrase(phrase: re.Match[str]) -> str:
    clusters, forms, drawn = _CLUSTER.findall(phrase[0]), _forms(), []
    letters = [" ", *(cluster[0] for cluster in clusters), " "]
    for before, cluster, after in zip(letters, clusters, letters[2:], strict=False):
        letter = cluster[0]
        joins_back = (before, "<initial>") in forms and (letter, "<final>") in forms
        joins_on = (letter, "<initial>") in forms and (after, "<final>") in forms
        form = (("<isolated>", "<initial>"), ("<final>", "<medial>"))[joins_back][joins_on]
        drawn.append(forms.get((letter, form), letter.translate(_MIRRORED)) + cluster[1:])
    return "".join(reversed(drawn))


def visual_order(text: str) -> str:
    return text if text.isascii() else _PHRASE.sub(_turn_phrase, text)
