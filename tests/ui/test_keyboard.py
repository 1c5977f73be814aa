"""The Windows and macOS keyboards, against stand-ins that behave as pyglet's source does."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from lanparty.storage.settings import Settings
from lanparty.ui.input import keyboard, keynames


def mac_view():
    """pyglet's `getSymbol` knows only ASCII."""

    def symbol(event):
        return ord(event.text) if event.text and event.text.isascii() else None

    return SimpleNamespace(keymap={126: 0xFF52}, getSymbol=symbol)


def press(view, code, text):
    return keynames.name_of(view.getSymbol(SimpleNamespace(keyCode=lambda: code, text=text)))


def fail(*arguments):
    raise OSError


@pytest.mark.parametrize(
    ("code", "text", "shown"),
    [(13, "ц", "W"), (0, "ф", "A"), (13, "z", "Z"), (39, "ä", "Ä"), (24, "", "Key 18")],
)
def test_every_mac_key_has_a_symbol(monkeypatch, code, text, shown):
    monkeypatch.setattr(keyboard, "_mac_character", lambda code: text)
    keyboard.MacKeyboard(view := mac_view())
    assert keynames.label(press(view, code, text)) == shown


def test_a_mac_that_hides_its_layout_learns_it_from_the_keys(monkeypatch):
    monkeypatch.setattr(keyboard, "_mac_character", fail)
    mac = keyboard.MacKeyboard(view := mac_view())
    assert mac.layout() == keynames.US_LAYOUT
    assert [press(view, 13, "z"), press(view, 0, "ф"), press(view, 126, "")] == ["Z", "A", "UP"]
    assert mac.layout()["w"] == ord("z")


def windows(map_key, associate=fail):
    winkey = SimpleNamespace(keymap={code: code + 32 for code in range(65, 91)}, chmap={})
    user32 = SimpleNamespace(MapVirtualKeyW=map_key)
    imm32 = SimpleNamespace(ImmAssociateContextEx=associate)
    return keyboard.WindowsKeyboard(SimpleNamespace(_hwnd=1), user32, imm32, winkey)


def test_windows_finds_the_letters_of_a_french_layout():
    virtual = {17: ord("Z"), 31: ord("S"), 30: ord("Q"), 32: ord("D"), 3: ord("2")}
    french = windows(lambda code, way: virtual.get(code, 0) if way == 1 else {50: 233}.get(code, 0))
    left = keynames.usable(Settings(), french.layout())[0]
    assert (left.up, left.down, left.left, left.right, french.digit("É")) == tuple("ZSQD2")


def test_a_windows_input_method_is_on_only_in_a_text_field():
    flags = []
    board = windows(fail, lambda handle, context, flag: flags.append(flag))
    for typing in (False, False, True):
        board.expect_text(typing)
    assert flags == [0, 0x10]


def test_failing_windows_calls_leave_a_us_keyboard():
    board = windows(fail)
    board.expect_text(False)
    assert (board.layout(), board.digit("é")) == (keynames.US_LAYOUT, "é")


def test_a_default_key_yields_to_a_letter_that_the_player_chose():
    settings = Settings(left_keys=replace(Settings().left_keys, press="Q"))
    left = keynames.usable(settings, keynames.US_LAYOUT | {"a": ord("q"), "q": ord("a")})[0]
    assert (left.left, left.press) == ("A", "Q")


def test_a_saved_key_stays_bound_when_a_later_release_gives_it_a_job():
    keys = replace(Settings().left_keys, up="F1", down="F2", left="F5", press="P")
    left, _, unknown = keynames.usable(Settings(left_keys=keys), keynames.US_LAYOUT)
    assert (left.up, left.down, left.left, left.press, unknown) == ("F1", "F2", "F5", "P", [])
