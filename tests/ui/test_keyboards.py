"""Layouts, dead keys and emoji in real windows. Keys are pressed by their X11 codes."""

import subprocess
import sys

import pytest

from tests.support.needs import need

UP, DOWN, TWO, CAPS_LOCK, SHIFT, ALT_GR = 25, 39, 11, 66, 50, 108


def switch_layout(window, group):
    """As a desktop's layout menu does. xdotool would switch back after its key."""
    script = (
        "import ctypes as c; x = c.CDLL('libX11.so.6'); x.XOpenDisplay.restype = c.c_void_p;"
        f"d = c.c_void_p(x.XOpenDisplay(None)); x.XkbLockGroup(d, 256, {group}); x.XSync(d, 0)"
    )
    window.screen.run(sys.executable, "-c", script)


def chat(open_window, **more):
    window = open_window("host", "--game", "pong", **more)
    window.control("play")
    window.keys(28)
    window.until(lambda: window["focus"] == "chat", "the chat field")
    return window


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
def test_dead_keys_and_alt_gr_type_in_any_locale(open_window, locale):
    window = chat(open_window, layout="de", env={"LC_ALL": locale})
    window.keys(21, 26, 48, f"{ALT_GR}+26", CAPS_LOCK, 49, 38, CAPS_LOCK)
    window.see("éä€Â")
    window.screen.run("setxkbmap", "ara")
    window.keys(56)
    window.until(lambda: window.shows("Âلا") or window.shows("Â\ufefb"), "the ligature's key")


@pytest.mark.parametrize("layout", ["fr", "cz"])
def test_a_digit_key_hosts_without_shift(open_window, layout):
    window = open_window(layout=layout, env={"LC_ALL": "C"})
    window.keys(TWO)
    window.reach("lobby")
    window.see("Q/D" if layout == "fr" else "A/D")


def test_default_keys_go_by_place_and_follow_the_layout(open_window):
    window = open_window("host", "--game", "pong", layout="fr")
    window.see("Z/S")
    window.screen.run("setxkbmap", "us,us", "-variant", "dvorak,")
    window.see(",/O")
    switch_layout(window, 1)
    window.see("W/S")
    switch_layout(window, 0)
    window.click("play")
    window.reach("playing")

    def height():
        return window["shapes"]["paddle0"][1]

    window.xdo("keydown", DOWN)
    window.until(lambda: height() == 390, "the paddle to go down")
    window.xdo("keyup", DOWN, "keydown", SHIFT, "keydown", UP)
    window.until(lambda: height() < 100, "the paddle to go up")


def test_a_saved_letter_is_the_key_that_bears_it(open_window, tmp_path):
    path = tmp_path / "config" / "lanparty" / "settings.toml"
    path.parent.mkdir(parents=True)
    path.write_text('version = 1\n[left_keys]\nup = "Z"\nleft = "Q"\npress = "S"\ndown = "W"\n')
    env = {"XDG_CONFIG_HOME": str(tmp_path / "config")}
    open_window("host", "--game", "pong", layout="fr", env=env).see("Z/W")


def test_emoji_are_drawn_in_their_own_colours(open_window):
    need("xwd")
    window = chat(open_window)

    def green_pixels():
        dump = window.screen.run("xwd", "-root", "-silent", stdout=subprocess.PIPE).stdout
        green = bytes.fromhex("7cb342")  # Noto's; xwd's byte order varies
        return dump.count(green) + dump.count(green[::-1])

    before = green_pixels()
    window.paste("🟩🟩🟩 🎉🥂 👩🏽\u200d🚀 ❤\ufe0f ❤\ufe0e 🇫🇷 1\ufe0f\u20e3 é")
    window.until(lambda: green_pixels() > before + 300, "three green squares")
