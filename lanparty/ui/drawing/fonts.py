"""Turns text into glyphs: our display font, or the system's with fallback for other scripts."""

import ctypes
import ctypes.util
import itertools
import sys
import unicodedata
from functools import cache
from importlib import resources
from typing import Any, Literal, NamedTuple

import pyglet
import pyglet.font

from lanparty.ui.drawing.direction import visual_order

Face = Literal["plain", "bold", "display"]

DISPLAY_FAMILY = "Lanparty Display"
SYSTEM_FAMILY = {"win32": "Segoe UI", "darwin": "Helvetica Neue"}.get(sys.platform, "sans-serif")
# DirectWrite and CoreText find fonts for other scripts by themselves. FreeType doesn't.
USES_FREETYPE = sys.platform not in ("win32", "darwin")
MAX_RUNS = 3000
MAX_GLYPHS = 6000


class Run(NamedTuple):
    """Shaped text, in pixels from the start of its baseline, y down."""

    width: float
    quads: tuple[tuple[int, tuple[float, ...]], ...]
    """A texture, and x, y, width, height and the corners' u and v."""


class Fonts:
    def __init__(self) -> None:
        pyglet.font.base.Font.texture_min_filter = pyglet.gl.GL_LINEAR
        pyglet.font.base.Font.texture_mag_filter = pyglet.gl.GL_LINEAR
        pyglet.font.add_file((resources.files("lanparty.assets") / "display.ttf").read_bytes())
        if USES_FREETYPE:
            pyglet.options.text_shaping = "harfbuzz"
            _speed_up_freetype()
        self._fonts: dict[tuple[str, int, bool], Any] = {}
        self._runs: dict[tuple[str, int, Face], Run] = {}

    @property
    def overgrown(self) -> bool:
        return sum(len(font.glyphs) for font in self._fonts.values()) > MAX_GLYPHS

    def clear(self) -> None:
        self._fonts.clear()
        self._runs.clear()

    def run(self, text: str, size_px: int, face: Face) -> Run:
        key = (text, size_px, face)
        if key not in self._runs:
            if len(self._runs) > MAX_RUNS:
                self._runs.clear()
            self._runs[key] = self._shape(text, size_px, face)
        return self._runs[key]

    def _font(self, family: str, size_px: int, bold: bool) -> Any:
        key = (family, size_px, bold)
        if key not in self._fonts:
            weight = "bold" if bold else "normal"
            self._fonts[key] = pyglet.font.load(family, size_px, weight, dpi=72)
        return self._fonts[key]

    def _shape(self, text: str, size_px: int, face: Face) -> Run:
        family = DISPLAY_FAMILY if face == "display" else SYSTEM_FAMILY
        text = visual_order(text)
        pieces = [(family, text)]
        if USES_FREETYPE and face != "display" and not text.isascii():
            pieces = _by_family(text)
        pen, quads = 0.0, []
        for family, piece in pieces:
            glyphs, places = self._font(family, size_px, face == "bold").get_glyphs(piece)
            for glyph, place in zip(glyphs, places, strict=False):
                left, bottom, right, top = glyph.vertices
                uv = glyph.tex_coords
                box = (
                    pen + place.x_offset + left,
                    -place.y_offset - top,
                    right - left,
                    top - bottom,
                )
                quads.append((glyph.owner.id, (*box, uv[9], uv[10], uv[3], uv[4])))
                pen += max(0, glyph.advance + place.x_advance)
        return Run(pen, tuple(quads))


def _by_family(text: str) -> list[tuple[str, str]]:
    families: list[str] = []
    text = "".join(char if _drawable(char) else "\ufffd" for char in text)
    for char in text:
        # A space or a joiner stays with its neighbours, so that a phrase is shaped as one.
        stays = families and char in " \u200c\u200d\ufe0f"
        families.append(families[-1] if stays else _family_for(char))
    groups = itertools.groupby(zip(families, text, strict=True), key=lambda pair: pair[0])
    return [(family, "".join(char for _, char in group)) for family, group in groups]


def _drawable(char: str) -> bool:
    """pyglet would leave a blank for a character that no font has."""
    invisible = unicodedata.category(char) in ("Cf", "Mn", "Zs")
    family = _family_for(char)
    return invisible or bool(_covering[family].get_character_index(char))


@cache
def _fontconfig() -> ctypes.CDLL:
    library = ctypes.CDLL(ctypes.util.find_library("fontconfig"))
    library.FcNameParse.restype = library.FcFontMatch.restype = ctypes.c_void_p
    return library


_covering: dict[str, Any] = {}
"""Faces that have been needed so far, by family."""


def _family_for(char: str) -> str:
    if not _covering:
        _covering[SYSTEM_FAMILY] = pyglet.font.load(SYSTEM_FAMILY, 12).face  # type: ignore[attr-defined]
    for family, face in _covering.items():
        if face.get_character_index(char):
            return family
    found = _match(ord(char)) or SYSTEM_FAMILY
    if found not in _covering:
        _covering[found] = pyglet.font.load(found, 12).face  # type: ignore[attr-defined]
    return found


@cache
def _match(code_point: int) -> str | None:
    """The family that fontconfig gives for a character, unless it has only fixed-size bitmaps."""
    fc = _fontconfig()
    pattern = ctypes.c_void_p(fc.FcNameParse(b"sans-serif:color=false:charset=%x" % code_point))
    fc.FcConfigSubstitute(None, pattern, 0)
    fc.FcDefaultSubstitute(pattern)
    found = ctypes.c_void_p(fc.FcFontMatch(None, pattern, ctypes.byref(ctypes.c_int())))
    name, outline, family = ctypes.c_char_p(), ctypes.c_int(), None
    if found:
        fc.FcPatternGetString(found, b"family", 0, ctypes.byref(name))
        fc.FcPatternGetBool(found, b"outline", 0, ctypes.byref(outline))
        family = name.value.decode() if name.value and outline.value else None
        fc.FcPatternDestroy(found)
    fc.FcPatternDestroy(pattern)
    return family


def _speed_up_freetype() -> None:
    """pyglet widens each glyph pixel by pixel in Python, which drops frames for a large digit."""
    from pyglet.font.freetype import FreeTypeGlyphRenderer

    def white_with_alpha(renderer: object, alpha: bytes, *formats: str) -> bytes:
        pixels = bytearray(b"\xff") * (4 * len(alpha))
        pixels[3::4] = bytes(alpha)
        return bytes(pixels)

    FreeTypeGlyphRenderer._expand_to_rgba = white_with_alpha  # type: ignore[method-assign,assignment]
