"""Gamepads, as they are plugged in and pulled out."""

import contextlib
from collections.abc import Callable, Hashable
from typing import Any

import pyglet.input

NUDGE = 0.6


class Gamepads:
    def __init__(
        self,
        on_button: Callable[[Hashable, str], None],
        on_release: Callable[[Hashable, str], None],
        on_tilt: Callable[[Hashable, str, float, float], None],
        on_nudge: Callable[[Hashable, int, int], None],
        on_unplug: Callable[[Hashable], None],
    ) -> None:
        """Directions have y down. A nudge is one step through a menu."""
        self.plugged: set[Hashable] = set()
        self._on_button, self._on_tilt = on_button, on_tilt
        self._on_release = on_release
        self._on_nudge, self._on_unplug = on_nudge, on_unplug
        self._nudges: dict[tuple[Hashable, str], tuple[int, int]] = {}

    def start(self) -> None:
        try:
            self._manager = pyglet.input.ControllerManager()
        except OSError:  # no /dev/input, as in a container
            return
        self._manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
        for controller in self._manager.get_controllers():
            self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        if controller in self.plugged:
            return
        with contextlib.suppress(pyglet.input.DeviceException, OSError):
            controller.open()
            self.plugged.add(controller)
            controller.set_handlers(
                on_button_press=self._on_button,
                on_button_release=self._on_release,
                on_stick_motion=self._moved,
                on_dpad_motion=lambda pad, vector: self._moved(pad, "dpad", vector),
            )

    def on_disconnect(self, controller: Any) -> None:
        self.plugged.discard(controller)
        self._nudges = {key: way for key, way in self._nudges.items() if key[0] is not controller}
        self._on_unplug(controller)

    def _moved(self, pad: Hashable, stick: str, vector: Any) -> None:
        if stick == "rightstick":
            return
        x, y = vector.x, -vector.y
        self._on_tilt(pad, stick, x, y)
        way = (0, 0)
        if max(abs(x), abs(y)) > NUDGE:
            way = (1 if x > 0 else -1, 0) if abs(x) > abs(y) else (0, 1 if y > 0 else -1)
        elif max(abs(x), abs(y)) > NUDGE / 2:
            return  # between the two thresholds a trembling stick changes nothing
        if way not in ((0, 0), self._nudges.get((pad, stick))):
            self._on_nudge(pad, *way)
        self._nudges[pad, stick] = way
