"""Windows and macOS, as stand-ins that behave as pyglet's source and the systems' manuals say."""

import ctypes
from types import SimpleNamespace
from unittest.mock import Mock

import pyglet.lib
import pytest

from lanparty.ui import system

STICKY, FILTER = 0x3A, 0x32


def on(monkeypatch, platform):
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform=platform))


@pytest.fixture
def flags(monkeypatch):
    """Windows' flags for each feature, as they are out of the box."""
    flags = {STICKY: 0x1FE, FILTER: 0x7E}

    def parameters(action, size, state, save):
        if save or size != state[0] or size != {STICKY: 8, FILTER: 24}[action & ~1]:
            return 0
        if action in flags:
            state[1] = flags[action]
        else:
            flags[action - 1] = state[1]
        return 1

    on(monkeypatch, "win32")
    user32 = SimpleNamespace(SystemParametersInfoW=parameters)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
    return flags


def test_shift_shortcuts_are_off_until_restored_however_often_suspended(flags):
    shortcuts = system.ShiftShortcuts()
    shortcuts.suspend()
    shortcuts.suspend()
    assert flags == {STICKY: 0x1FA, FILTER: 0x7A}
    shortcuts.restore()
    assert flags == {STICKY: 0x1FE, FILTER: 0x7E}


def test_a_feature_in_use_or_without_a_shortcut_is_left_alone(flags):
    flags.update({STICKY: 0x1FF, FILTER: 0x7A})
    shortcuts = system.ShiftShortcuts()
    for step in (shortcuts.suspend, shortcuts.restore):
        step()
        assert flags == {STICKY: 0x1FF, FILTER: 0x7A}


def test_a_failed_restore_stops_nothing_and_is_tried_again(flags, monkeypatch):
    shortcuts = system.ShiftShortcuts()
    shortcuts.suspend()
    with monkeypatch.context() as broken:
        broken.setattr(ctypes.windll.user32, "SystemParametersInfoW", Mock(side_effect=OSError))
        shortcuts.restore()
    shortcuts.restore()
    assert flags == {STICKY: 0x1FE, FILTER: 0x7E}


class WindowsWindow:
    """At 150 %, enlarged by hand, on the second screen."""

    def __init__(self):
        screens = [SimpleNamespace(x=x, y=0, width=1920, height=1080) for x in (0, 1920)]
        self.display, self.screen = SimpleNamespace(get_screens=lambda: screens), screens[0]
        self.context = SimpleNamespace(set_vsync=lambda on: setattr(self, "synced", on))
        self.fullscreen = self.synced = False
        self.width, self.height, self.scale = 1500, 900, 1.5
        self._requested_width, self._requested_height = 800, 450

    def get_location(self):
        return 2000, 50

    def set_fullscreen(self, fullscreen, screen=None):
        self.fullscreen, self.synced, self.screen = fullscreen, fullscreen, screen or self.screen
        self.width = self._requested_width * self.scale
        self.height = self._requested_height * self.scale


def test_windows_fills_the_windows_screen_and_comes_back_as_it_was_with_vsync(monkeypatch):
    on(monkeypatch, "win32")
    window = WindowsWindow()
    system.set_fullscreen(window, True)
    assert window.screen.x == 1920
    system.set_fullscreen(window, False)
    assert (window.width, window.height, window.synced) == (1500, 900, True)


def test_a_mac_uses_its_own_full_screen_and_toggles_only_for_a_change(monkeypatch):
    on(monkeypatch, "darwin")
    native = SimpleNamespace(mask=15)
    native.styleMask = lambda: native.mask
    native.toggleFullScreen_ = lambda _: setattr(native, "mask", native.mask ^ 1 << 14)
    window = SimpleNamespace(_nswindow=native, fullscreen=False)
    for wanted in (False, True, True, False):
        system.set_fullscreen(window, wanted)
        assert system.is_fullscreen(window) == wanted


def test_a_retina_windows_middle_is_found_in_points(monkeypatch):
    on(monkeypatch, "darwin")
    window = WindowsWindow()
    window.width, window.scale, window.get_location = 2000, 2, lambda: (1000, 50)
    window.screen = None
    assert system.screen_under(window).x == 0


def test_a_mac_says_goodbye_when_cocoa_announces_the_end(monkeypatch):
    on(monkeypatch, "darwin")
    cocoa, methods, goodbye = Mock(get_NSString=str, get_selector=str), {}, Mock()
    cocoa.ObjCSubclass().method = lambda _: (
        lambda f: methods.update({f.__name__.replace("_", ":"): f})
    )
    monkeypatch.setattr(system, "_cocoa", lambda: cocoa)
    system.before_termination(goodbye)
    centre = cocoa.ObjCClass().defaultCenter()
    observer, selector, name, _ = centre.addObserver_selector_name_object_.call_args.args
    assert (name, goodbye.called) == ("NSApplicationWillTerminateNotification", False)
    methods[selector](observer, None)
    assert goodbye.called


def test_a_mac_declines_app_nap_but_may_sleep(monkeypatch):
    on(monkeypatch, "darwin")
    cocoa = Mock()
    monkeypatch.setattr(system, "_cocoa", lambda: cocoa)
    system.stay_awake()
    options, _ = cocoa.ObjCClass().processInfo().beginActivityWithOptions_reason_.call_args.args
    assert options == 0x00FFFFFF & ~(1 << 20)


def test_failing_cocoa_calls_stop_nothing(monkeypatch):
    on(monkeypatch, "darwin")
    monkeypatch.setattr(system, "_cocoa", Mock(side_effect=OSError))
    window = SimpleNamespace(_nswindow=None, fullscreen=False, screen="first")
    system.stay_awake()
    system.before_termination(print)
    system.set_fullscreen(window, True)
    assert (system.is_fullscreen(window), system.screen_under(window)) == (False, "first")


def test_missing_libraries_are_named_with_their_packages(monkeypatch):
    def load(name):
        if name in ("GL", "fontconfig"):
            raise ImportError(f'Library "{name}" not found.')

    monkeypatch.setattr(pyglet.lib, "load_library", load)
    on(monkeypatch, "linux")
    assert "apt install libgl1 fontconfig`" in system.missing_libraries()
    assert "dnf install mesa-libGL fontconfig`" in system.missing_libraries()
    assert "libglx-mesa0" in system.driver_advice()
    on(monkeypatch, "win32")
    assert system.missing_libraries() is None


def test_x_is_asked_to_suspend_its_screensaver_if_it_has_the_library(monkeypatch):
    on(monkeypatch, "linux")
    library, window = Mock(), SimpleNamespace(_x_display="display")
    monkeypatch.setattr(pyglet.lib, "load_library", Mock(side_effect=[library, ImportError]))
    system.suspend_screensaver(window, True)
    system.suspend_screensaver(window, False)
    library.XScreenSaverSuspend.assert_called_once_with("display", 1)
