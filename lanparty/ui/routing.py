"""Routes the keyboard, the mouse and gamepads to the game, the text being typed, or the menus."""

from collections.abc import Hashable
from typing import Protocol

import pyglet.clock
from pyglet.event import EVENT_HANDLED
from pyglet.window import key, mouse

from lanparty.protocol.text import printable
from lanparty.ui import system
from lanparty.ui.input import keyboard, keynames
from lanparty.ui.input.controls import MOUSE, RIGHT_KEYS
from lanparty.ui.input.editing import Editor
from lanparty.ui.input.gamepads import Gamepads
from lanparty.ui.screens import invitation
from lanparty.ui.screens.home import Home
from lanparty.ui.screens.room_screen import RoomScreen
from lanparty.ui.screens.settings_dialog import SettingsDialog
from lanparty.ui.shell import Shell
from lanparty.ui.window import Window, forget_held_keys, pointer_position

ENTER = (key.ENTER, key.NUM_ENTER)
LAYOUT_CHECK_S = 1.0
_CHAT_KEYS = {"t": "T", "T": "T", "/": "SLASH"}
_WAYS = {
    key.MOTION_UP: (0, -1),
    key.MOTION_DOWN: (0, 1),
    key.MOTION_LEFT: (-1, 0),
    key.MOTION_RIGHT: (1, 0),
}
_PAGES = {key.MOTION_PREVIOUS_PAGE: -1, key.MOTION_NEXT_PAGE: 1}
_STEPS = {
    key.MOTION_LEFT: (-1, False),
    key.MOTION_RIGHT: (1, False),
    key.MOTION_PREVIOUS_WORD: (-1, True),
    key.MOTION_NEXT_WORD: (1, True),
}
_STARTS = (key.MOTION_BEGINNING_OF_LINE, key.MOTION_BEGINNING_OF_FILE)
_ENDS = (key.MOTION_END_OF_LINE, key.MOTION_END_OF_FILE)


class Screens(Protocol):
    shell: Shell
    home: Home
    room: RoomScreen | None

    def back(self) -> None: ...
    def toggle_stats(self) -> None: ...
    def changed(self) -> None: ...


class Inputs:
    """Its `on_` methods are pyglet's window events."""

    def __init__(self, window: Window, screens: Screens) -> None:
        self._window, self._screens, self._shell = window, screens, screens.shell
        self.gamepads = Gamepads(
            self._pad_button,
            self._shell.controls.button_up,
            self._pad_tilt,
            self._pad_nudge,
            self._unplug,
        )
        self._pointer_px: tuple[float, float] | None = None
        self._pointer_outside = False
        self._joining_key: str | None = None
        self._spent: int | None = None
        """A held key whose press did something, so that the text or motion it also sends doesn't.

        macOS sends those before the press, and the other systems after it.
        """
        self._high_surrogate = ""
        self._keyboard = keyboard.attach(window)
        self._follow_keyboard()
        # pyglet has no event for a change of layout.
        pyglet.clock.schedule_interval(self._follow_keyboard, LAYOUT_CHECK_S)

    def _follow_keyboard(self, dt: float = 0.0) -> None:
        self._shell.follow_layout(self._keyboard.layout())
        self._keyboard.expect_text(self._shell.gui.editor is not None)

    @property
    def _steering(self) -> bool:
        return self._screens.room is not None and self._screens.room.steering

    def _rebinding_dialog(self) -> SettingsDialog | None:
        dialog = self._shell.dialogs[-1] if self._shell.dialogs else None
        return dialog if isinstance(dialog, SettingsDialog) and dialog.rebinding else None

    def _press(self, slot: int) -> None:
        if self._screens.room and self._shell.view.room:
            self._screens.room.match.press(self._shell.view.room, slot)

    # Keyboard

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._follow_keyboard()
        shell, name = self._shell, keynames.name_of(symbol)
        self._spent = self._joining_key = None
        if dialog := self._rebinding_dialog():
            dialog.take_key(name)
            self._spent = symbol
        elif symbol == key.F11:
            shell.change_settings(fullscreen=not shell.settings.values.fullscreen)
        elif name == invitation.KEY:
            invitation.toggle(shell)
        elif symbol == key.F3:
            self._screens.toggle_stats()
        elif symbol == key.ESCAPE:
            self._screens.back()
        elif self._steering and shell.controls.is_game_key(name):
            if (slot := shell.controls.key_down(name)) is not None:
                self._press(slot)
            return EVENT_HANDLED
        elif symbol == key.TAB:
            shell.gui.cycle(-1 if modifiers & key.MOD_SHIFT else 1)
        elif editor := shell.gui.editor:
            self._edit(editor, symbol, modifiers)
        else:
            self._menu_key(symbol, name)
        self._screens.changed()
        return EVENT_HANDLED  # or pyglet would close the window on Esc

    def _edit(self, editor: Editor, symbol: int, modifiers: int) -> None:
        # AltGr arrives as Ctrl and Alt together, and types a character.
        shortcut = modifiers & key.MOD_ACCEL and not modifiers & key.MOD_ALT
        if symbol in ENTER:
            self._shell.gui.activate()
        elif shortcut and symbol == key.A:
            editor.select_all()
        elif (shortcut and symbol == key.V) or (symbol == key.INSERT and modifiers & key.MOD_SHIFT):
            editor.insert(self._window.get_clipboard_text() or "")
        elif shortcut and symbol in (key.C, key.X) and editor.selection:
            self._window.set_clipboard_text(editor.selection)
            if symbol == key.X:
                editor.insert("")
        elif shortcut and symbol == key.BACKSPACE:
            editor.delete(-1, by_word=True)

    def _menu_key(self, symbol: int, name: str) -> None:
        shell, screen, room = self._shell, self._screens.room, self._shell.view.room
        may_talk = screen is not None and shell.native and not shell.dialogs
        if symbol in (*ENTER, key.SPACE):
            self._spent = symbol
            if not shell.gui.activate() and screen and may_talk and symbol in ENTER:
                screen.talk.start_typing()
            return
        if symbol == key.T and screen and may_talk:
            self._spent = symbol
            screen.talk.start_typing()
        may_join = may_talk and room is not None and room.phase == "lobby"
        if may_join and name == shell.controls.right.press:
            self._joining_key = name

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        shell, name = self._shell, keynames.name_of(symbol)
        shell.controls.key_up(name)
        self._spent = None
        # On release, so that Shift held for Shift+Tab adds nobody.
        if name == self._joining_key and shell.controls.slot_of(RIGHT_KEYS) is None:
            shell.add_player(RIGHT_KEYS)
        self._joining_key = None
        self._follow_keyboard()

    def on_text(self, text: str) -> None:
        shell, screen = self._shell, self._screens.room
        # Windows sends an emoji as two halves.
        text, self._high_surrogate = self._high_surrogate + text, ""
        if "\ud800" <= text[-1:] < "\udc00":
            self._high_surrogate = text[-1]
            return
        text = printable(text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"))
        if self._spent or not text:
            return
        if editor := shell.gui.editor:
            editor.insert(text)
        elif shell.dialogs:
            return
        elif screen is None:
            self._screens.home.on_text(self._keyboard.digit(text))
        elif self._steering and shell.controls.is_game_key(_CHAT_KEYS.get(text, "")):
            return
        elif shell.native and text in _CHAT_KEYS:
            screen.talk.start_typing("/" if text == "/" else "")
        self._screens.changed()

    def on_text_motion(self, motion: int, selecting: bool = False) -> None:
        gui = self._shell.gui
        if motion in _PAGES:
            gui.page(_PAGES[motion])
        elif self._spent or self._steering or self._rebinding_dialog():
            return
        elif (editor := gui.editor) and motion not in (key.MOTION_UP, key.MOTION_DOWN):
            if motion in _STEPS:
                editor.step(*_STEPS[motion], selecting)
            elif motion in _STARTS + _ENDS:
                editor.place(0 if motion in _STARTS else len(editor.text), selecting)
            elif motion in (key.MOTION_BACKSPACE, key.MOTION_DELETE):
                editor.delete(-1 if motion == key.MOTION_BACKSPACE else 1)
        elif motion in _WAYS:
            gui.move(*_WAYS[motion])
        self._screens.changed()

    def on_text_motion_select(self, motion: int) -> None:
        self.on_text_motion(motion, selecting=True)

    def on_activate(self) -> None:
        self._shell.controls.focused = True

    def on_deactivate(self) -> None:
        self._shell.controls.focused = False
        self._shell.controls.release_keys()
        self._spent = self._joining_key = None
        forget_held_keys(self._window)

    # Mouse

    def _point(self, x_px: float, y_px: float) -> tuple[float, float]:
        shell, screen = self._shell, self._screens.room
        x, y = shell.canvas.to_stage(x_px, y_px)
        self._pointer_px = (x_px, y_px)
        field = screen.match.field if screen else None
        if field and shell.view.room and shell.view.room.phase != "lobby" and not shell.dialogs:
            shell.controls.point_with_mouse(field.point(x, y))
        return x, y

    def follow_stray_pointer(self) -> None:
        """A pointer that slipped out of the window goes on steering."""
        if self._pointer_outside and self._shell.controls.players[0].by_mouse and self._steering:
            position = pointer_position(self._window)
            if position and position != self._pointer_px:
                self._point(*position)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        gui, self._pointer_outside = self._shell.gui, False
        before = gui.hovered
        gui.hover(*self._point(x, y))
        if gui.hovered != before or self._screens.room is None:
            self._shell.redraw()

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, *held: int) -> None:
        self._shell.gui.drag(*self._point(x, y))
        self._shell.redraw()

    def on_mouse_leave(self, x: float, y: float) -> None:
        self._pointer_outside = True
        self._shell.gui.hover(-1e3, -1e3)
        self._shell.redraw()

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            screen, room, at = self._screens.room, self._shell.view.room, self._point(x, y)
            # The pointer of a player at the field's edge is often over the controls beside it.
            serves = screen and room and self._steering and screen.match.awaits_press(room)
            taken = not serves and self._shell.gui.press(*at, bool(modifiers & key.MOD_SHIFT))
            if not taken and self._steering:
                self._shell.controls.button_down(0, MOUSE, "left")
                self._press(0)
            else:
                self._screens.changed()

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            self._shell.controls.button_up(MOUSE, "left")
        if button == mouse.LEFT and self._shell.gui.pressed:
            self._shell.gui.release(*self._point(x, y))
            self._follow_keyboard()
            self._screens.changed()

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        self._shell.gui.wheel(-scroll_y * system.SCROLL_SIGN)
        self._shell.redraw()

    # Gamepads

    def _pad_button(self, pad: Hashable, button: str) -> None:
        shell, screen, controls = self._shell, self._screens.room, self._shell.controls
        slot = controls.slot_of(pad)
        if (
            slot is None
            and screen
            and shell.native
            and (button != "b" or controls.players[0].device)
        ):
            if controls.adopt(pad) is None:
                shell.add_player(pad)
        elif slot is None and not controls.players[0].device:
            controls.players[0].device = pad
            if screen is None:
                self._pad_button(pad, button)
        elif screen and button == "start" and not shell.dialogs:
            screen.open_menu()
        elif self._steering:
            if slot is not None and button in ("a", "b", "x", "y"):
                controls.button_down(slot, pad, button)
                self._press(slot)
        elif button == "a":
            shell.gui.activate()
        elif button == "b" and slot and not shell.dialogs:
            if shell.view.room and shell.view.room.phase == "lobby":
                shell.remove_player(slot)
        elif button in ("b", "start"):
            self._screens.back()
        self._screens.changed()

    def _pad_tilt(self, pad: Hashable, stick: str, x: float, y: float) -> None:
        if self._shell.dialogs:
            x = y = 0
        self._shell.controls.tilt(pad, stick, x, y)

    def _pad_nudge(self, pad: Hashable, dx: int, dy: int) -> None:
        if not self._steering:
            self._shell.gui.move(dx, dy)
            self._screens.changed()

    def _unplug(self, pad: Hashable) -> None:
        shell = self._shell
        slot = shell.controls.unplug(pad)
        if slot is not None and (player := shell.players().get(slot)):
            button = "A" if slot else "B"
            shell.tell(f"{player.name}'s gamepad is unplugged. Plug one in and press {button}.")
        self._screens.changed()
