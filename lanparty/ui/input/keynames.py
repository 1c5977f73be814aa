"""Keys by the names that the settings file uses, and as players know them."""

import sys

import pyglet
from msgspec.structs import asdict
from pyglet.window import key

from lanparty.storage.settings import Keys, Settings

RESERVED = {"ESCAPE", "ENTER", "RETURN", "NUM_ENTER", "TAB", "F3", "F11"}
_LABELS = {
    **{"UP": "↑", "DOWN": "↓", "LEFT": "←", "RIGHT": "→"},
    **{
        "LSHIFT": "Left Shift",
        "RSHIFT": "Right Shift",
        "LCTRL": "Left Ctrl",
        "RCTRL": "Right Ctrl",
    },
    **{"LALT": "Left Alt", "RALT": "Right Alt", "PAGEUP": "Page Up", "PAGEDOWN": "Page Down"},
}
_X11_ROWS = {24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}  # by their first key code
_X11_LETTERS = {
    code: ord(letter) for first, row in _X11_ROWS.items() for code, letter in enumerate(row, first)
}


def recognised(symbol: int) -> int:
    """On X11, pyglet gives only the key code of ù, of Shift+Tab and of a Cyrillic letter.

    A key of another alphabet stands for the Latin letter in its place, as on the other systems.
    """
    if sys.platform == "linux" and (code := symbol >> 32):
        from pyglet.libs.x11 import xlib

        display = pyglet.display.get_display()._display  # type: ignore[attr-defined]
        plain: int = xlib.XKeycodeToKeysym(display, code, 0)
        return plain if 32 < plain < 256 or plain == key.TAB else _X11_LETTERS.get(code, symbol)
    return symbol


def name_of(symbol: int) -> str:
    return key.symbol_string(symbol).upper()


def label(name: str) -> str:
    symbol = int(name) if name.isdecimal() else getattr(key, name, 0)
    if isinstance(symbol, int) and 32 < symbol < 256 and chr(symbol).isprintable():
        return chr(symbol).upper()
    if name.startswith("USER_KEY"):
        return f"Key {name[9:-1]}"
    return _LABELS.get(name) or name.replace("_", " ").title()


def _canonical(name: str) -> str | None:
    if name.isdecimal() or name.startswith("USER_KEY"):
        return name
    symbol = getattr(key, name, None)
    return name_of(symbol) if isinstance(symbol, int) and name not in RESERVED else None


def usable(settings: Settings) -> tuple[Keys, Keys, list[str]]:
    """Both halves of the keyboard, with defaults in place of the unknown names that come third."""
    halves, unknown, defaults = [], [], Settings()
    for keys, default in (
        (settings.left_keys, defaults.left_keys),
        (settings.right_keys, defaults.right_keys),
    ):
        unknown += [name for name in asdict(keys).values() if not _canonical(name)]
        names = {
            act: _canonical(name) or getattr(default, act) for act, name in asdict(keys).items()
        }
        halves.append(Keys(**names))
    return halves[0], halves[1], unknown
