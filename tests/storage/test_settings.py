"""Settings survive editing by hand, other windows and disks that refuse."""

import errno
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import filelock
import pytest
from msgspec.structs import replace

from lanparty.storage import settings
from lanparty.storage.settings import Keys, Settings, SettingsFile

FIXTURE = Path(__file__).parents[1] / "fixtures" / "settings-v1.toml"
VERSION_1 = {
    "name": "Zoë",
    "volume": 55,
    "music": 10,
    "muted": True,
    "reduced_motion": True,
    "fullscreen": True,
    "width": 1600,
    "height": 900,
    "left_keys": Keys("Z", "X", "Q", "E", "TAB"),
    "right_keys": Keys("I", "K", "J", "L", "_0"),
    "recent": ("192.168.1.20:4000", "attic.local"),
}
DEFAULTS = Settings()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def opened(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return SettingsFile(path)


def test_a_version_1_file_opens_whole_for_ever(path):
    file = opened(path, FIXTURE.read_bytes())
    assert (file.values, file.problem) == (Settings(**VERSION_1), None)


def test_a_first_start_has_defaults_and_writes_nothing(path):
    file = SettingsFile(path)
    assert (file.values, file.problem) == (DEFAULTS, None)
    assert not list(path.parent.iterdir())


def test_every_setting_survives_a_restart(tmp_path):
    path = tmp_path / "new" / "folder" / "settings.toml"
    SettingsFile(path).update(**VERSION_1)
    assert SettingsFile(path).values == Settings(**VERSION_1)


def test_only_the_version_and_what_changed_are_saved(path):
    SettingsFile(path).update(volume=5)
    assert path.read_text() == "version = 1\nvolume = 5\n"


def test_a_file_from_notepad_opens(path):
    file = opened(path, b"\xef\xbb\xbf" + FIXTURE.read_bytes().replace(b"\n", b"\r\n"))
    assert file.values == Settings(**VERSION_1)


@pytest.mark.parametrize(
    "keys",
    [
        '[Left_Keys]\nUP = "z"\npress = "1"',
        'left_keys = {up = "z", press = "1"}',
        'left_keys.up = "z"\nmusic = 40\nleft_keys.press = "1"',
    ],
)
def test_keys_may_be_partial_in_any_case_and_any_toml_form(path, keys):
    file = opened(path, f"Volume = 7\n{keys}")
    assert file.values == Settings(volume=7, left_keys=Keys("Z", "US_S", "US_A", "US_D", "_1"))
    file.update(volume=8, muted=True, left_keys=Keys("I", "K", "A", "D", "_1"))
    file.update(right_keys=Keys("T", "G", "F", "H", "R"), name="Ann")
    assert SettingsFile(path).values == file.values


def test_saving_keeps_comments_and_unknown_keys(path):
    text = "# mine\nversion = 1\nvolume = 10  # late at night\nhat = 'red'\n\n[mods]\nx = 1\n"
    opened(path, text).update(volume=20)
    assert path.read_text() == text.replace("10", "20")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("version = 1\nname = Ann\n", "line 2: this is not valid TOML"),
        ("\nrecent = [\n", "line 2: this is not valid TOML"),
        ("music = 1\nmusic = 2\n", "line 2: this is not valid TOML"),
        ("music = 1\nMusic = 2\n", "line 2: Music is set twice"),
        ("# volume = 1\n\nvolume = 101\n", "line 3: volume must be a whole number from 0 to 100"),
        ("width = 639", "line 1: width must be"),
        ("volume = true", "line 1: volume must be"),
        ("muted = 'yes'", "line 1: muted must be true or false"),
        ("name = 7", "line 1: name must be text"),
        ("music = 1\nrecent = [\n'a',\n2,\n]", "line 2: recent must be a list"),
        ("left_keys = 'wasd'", "line 1: left_keys must be a table"),
        ("[left_keys]\nup = 'W'\n[right_keys]\nup = ''", "line 4: right_keys.up must be"),
        ("volume = 'loud'\nversion = 2", "line 2: version 2 is from a newer lanparty"),
        ("version = '1'", "line 1: version must be the number 1"),
        ("left_keys.up = 'W.'", "line 1: left_keys.up must be the name of a key"),
        ("\nname = 'Zoë'".encode("cp1252"), "line 2: the file must be saved as UTF-8"),
    ],
)
def test_an_unreadable_file_is_named_with_its_line_and_never_overwritten(path, content, expected):
    file = opened(path, content)
    before = path.read_bytes()
    assert file.values == DEFAULTS
    assert f"{path}, {expected}" in file.problem
    file.update(volume=1)
    assert (file.values.volume, path.read_bytes()) == (1, before)


def test_a_file_broken_during_play_is_left_alone_until_it_is_mended(path):
    file = SettingsFile(path)
    path.write_text("music = ")
    file.update(volume=1)
    assert file.problem
    assert path.read_text() == "music = "
    path.write_text("music = 2")
    file.update(muted=True)
    assert file.problem is None
    assert SettingsFile(path).values == Settings(volume=1, music=2, muted=True)


def test_the_game_never_saves_what_it_could_not_read(path):
    file = SettingsFile(path)
    file.update(name=" A\x1b\ud800nn ", width=10, volume=200, recent=tuple("aabcdefghij"))
    assert file.values == Settings(name="Ann", width=640, volume=100, recent=tuple("abcdefgh"))
    assert SettingsFile(path).values == file.values


def test_settings_work_in_memory_where_no_folder_can_be_made(path):
    path.touch()
    file = SettingsFile(path / "lanparty" / "settings.toml")
    file.update(volume=1)
    assert file.values.volume == 1
    assert file.problem.startswith("Can't save")


def test_a_failed_save_leaves_the_old_file_whole(path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = opened(path, "volume = 5\n")
    monkeypatch.setattr(os, "fsync", full_disk)
    file.update(volume=6)
    assert "No space left" in file.problem
    assert path.read_text() == "volume = 5\n"
    assert not list(path.parent.glob("*.new"))


def test_a_stuck_window_does_not_hang_another(path, monkeypatch):
    monkeypatch.setattr(settings, "_LOCK_TIMEOUT_S", 0.01)
    with filelock.FileLock(f"{path}.lock"):
        file = opened(path, "volume = 5\n")
        file.update(music=6)
    assert file.values == Settings(volume=5, music=6)
    assert "another window" in file.problem


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_linked_file_stays_linked(path):
    target = path.with_name("dotfile")
    target.touch()
    path.symlink_to(target)
    SettingsFile(path).update(volume=1)
    assert tomllib.loads(target.read_text())["volume"] == 1


def test_two_windows_keep_each_others_keys_and_addresses(path):
    one, two = SettingsFile(path), SettingsFile(path)
    one.update(left_keys=replace(DEFAULTS.left_keys, up="Z"), recent=("a",))
    two.update(left_keys=replace(DEFAULTS.left_keys, left="Q"), recent=("b",))
    expected = Settings(left_keys=Keys("Z", "US_S", "Q", "US_D", "SPACE"), recent=("b", "a"))
    assert SettingsFile(path).values == expected


WRITER = """
import sys
from pathlib import Path
from lanparty.storage.settings import SettingsFile

path, name = Path(sys.argv[1]), sys.argv[2]
file = SettingsFile(path)
print(flush=True)
input()
for value in range(1, 41):
    file.update(**{name: value})
    assert file.problem is None, file.problem
    assert getattr(SettingsFile(path).values, name) == value
assert "pyglet" not in sys.modules
"""


def test_two_processes_writing_at_once_lose_nothing(path):
    writers = [
        subprocess.Popen(
            [sys.executable, "-c", WRITER, path, name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        for name in ("volume", "music")
    ]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
    for writer in writers:
        writer.communicate(timeout=60)
    assert [writer.returncode for writer in writers] == [0, 0]
    assert SettingsFile(path).values == Settings(volume=40, music=40)
