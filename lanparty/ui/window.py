"""The system's window, and what differs in it between systems."""

import ctypes
import io
import signal
import sys
from importlib import resources
from typing import Any

import pyglet
import pyglet.window

from lanparty.storage.settings import RANGES, Settings
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.canvas import Canvas

Window = pyglet.window.BaseWindow
USUAL_RATE = 60


def make_window(settings: Settings) -> Window:
    screen = pyglet.display.get_display().get_default_screen()
    room = 0.92 / (1 if sys.platform == "darwin" else screen.get_scale())
    shrink = min(1, screen.width * room / settings.width, screen.height * room / settings.height)
    # With no depth buffer, which pyglet would ask for and nothing here uses.
    config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore[abstract]
    window: Window = pyglet.window.Window(
        round(settings.width * shrink),
        round(settings.height * shrink),
        "lanparty",
        resizable=True,
        config=config,
    )
    set_fullscreen(window, settings.fullscreen)
    return window


def set_fullscreen(window: Window, fullscreen: bool) -> None:
    """X11 makes the window anew for this, so it needs its icon and its least size again."""
    window.set_fullscreen(fullscreen)
    forget_held_keys(window)
    if not fullscreen:
        window.set_minimum_size(RANGES["width"][0], RANGES["height"][0])
    name = "icon.png" if sys.platform == "darwin" else "icon32.png"
    icon = (resources.files("lanparty.assets") / name).read_bytes()
    window.set_icon(pyglet.image.load(name, io.BytesIO(icon)))


def forget_held_keys(window: Window) -> None:
    """Where X11 sends no release, pyglet would take the key's next press for a repeat."""
    getattr(window, "pressed_keys", set()).clear()


def run_event_loop() -> None:
    """With none of pyglet's own redraws: the app asks for each frame."""
    if sys.platform == "darwin":
        # On M1 Macs the interval is that of a timer, which would spin if it were None.
        loop = pyglet.app.event_loop
        pyglet.clock.schedule_once(lambda dt: pyglet.clock.unschedule(loop._redraw_windows), 0)
    pyglet.app.run(0.002 if sys.platform == "darwin" else None)


def refresh_rate(window: Window) -> float:
    """Of the screen that shows the window's middle."""
    left, top = window.get_location()
    x, y = left + window.width // 2, top + window.height // 2
    under = (
        screen
        for screen in window.display.get_screens()
        if 0 <= x - screen.x < screen.width and 0 <= y - screen.y < screen.height
    )
    try:
        mode = next(under, window.screen).get_mode()
    except (ArithmeticError, ValueError, NotImplementedError):  # a virtual screen has no timings
        mode = None
    return float(mode.rate) if mode and mode.rate and 24 <= mode.rate <= 500 else USUAL_RATE


def pointer_position(window: Any) -> tuple[float, float] | None:
    """Where the pointer is in the window's pixels, y up, even far outside it.

    No system sends motion from outside a window, and pyglet has no call for this.
    """
    if sys.platform == "win32":
        from ctypes.wintypes import POINT

        from pyglet.libs.win32 import _user32

        point = POINT()
        if not _user32.GetCursorPos(ctypes.byref(point)):
            return None
        _user32.ScreenToClient(window._view_hwnd, ctypes.byref(point))
        return point.x, window.height - point.y
    elif sys.platform == "darwin":  # noqa: RET505 (mypy needs the whole chain)
        at = window._nswindow.mouseLocationOutsideOfEventStream()
        return at.x * window.scale, at.y * window.scale
    else:
        from pyglet.libs.x11 import xlib

        root, child, buttons = xlib.Window(), xlib.Window(), ctypes.c_uint()
        root_x, root_y, x, y = (ctypes.c_int() for _ in range(4))
        answers = map(ctypes.byref, (root, child, root_x, root_y, x, y, buttons))
        if not xlib.XQueryPointer(window._x_display, window._view, *answers):
            return None
        return x.value, window.height - 1 - y.value


def show_last_words(window: Window, sentence: str) -> None:
    """Until the player closes the window, since a terminal may be hidden behind it."""
    window.switch_to()
    canvas = Canvas()

    def draw() -> None:
        canvas.begin(*window.get_framebuffer_size())
        canvas.text("SORRY", theme.WIDTH / 2, 260, 64, theme.BAD, "display", "centre")
        area = theme.Rect(160, 330, theme.WIDTH - 320, 200)
        canvas.paragraph(sentence, area, 20, theme.TEXT, "centre")
        canvas.finish()

    window.push_handlers(on_draw=draw)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: pyglet.app.exit())
    pyglet.app.run(0.1)
