import pytest

from lanparty.protocol.messages import Member, Mood, RoomState, Say
from lanparty.ui.drawing.direction import visual_order
from lanparty.ui.input.chat_commands import Mistyped, interpret
from lanparty.ui.input.editing import Editor

MEMBERS = (
    *(Member("Ada", member_id, "", None) for member_id in (1, 2, 3)),
    Member("Bolt Bot", 4, "", 0, bot="easy"),
    Member("Cy", 5, "", None, away=True),
)
ROOM = RoomState("room", "pong", "lobby", {"points": 10}, MEMBERS)


def test_typing_replaces_the_selection():
    editor = Editor(50, "good game all")
    editor.step(-1, by_word=True)
    editor.step(-1)
    editor.step(-1, by_word=True, selecting=True)
    assert editor.selection == "game"
    editor.insert("luck")
    assert (editor.text, editor.caret, editor.selection) == ("good luck all", 9, "")


def test_deleting_stops_at_either_end():
    editor = Editor(50, "ab")
    editor.delete(1)
    assert editor.text == "ab"
    for _ in range(3):
        editor.delete(-1)
    assert (editor.text, editor.caret) == ("", 0)


def test_a_paste_becomes_one_clean_line():
    editor = Editor(50)
    editor.insert("one\r\ntwo\tthree\x1b\n")
    assert editor.text == "one two three"


def test_a_paste_past_the_limit_is_cut_and_says_so():
    editor = Editor(5, "ab")
    editor.place(1)
    editor.insert("123456")
    assert (editor.text, editor.overflowed) == ("a123b", True)


@pytest.mark.parametrize(
    ("line", "picked", "message"),
    [
        ("  {x} %s <b> ", [], Say("  {x} %s <b> ")),
        ("psst", [2, 3], Say("psst", (2, 3))),
        ("/w 2 psst", [3], Say("psst", (2,))),
        ("/W #2, 3: see you at 5", [], Say("see you at 5", (2, 3))),
        (" /whisper 2,2 10 points", [], Say("10 points", (2,))),
        ("/msg 2 psst", [], Say("psst", (2,))),
        ("/wow", [], Say("/wow")),
        ("/status  getting pizza ", [], Mood("getting pizza")),
        ("/status", [], Mood("")),
    ],
)
def test_a_chat_line_asks_for_what_was_typed(line, picked, message):
    assert interpret(line, ROOM, picked) == message


@pytest.mark.parametrize(
    "line", ["/w", "/w 2", "/w Ada secret", "/w2 secret", "/w 9 x", "/w 4 x", "/w 2,5 x", "x" * 501]
)
def test_a_mistyped_whisper_goes_to_nobody(line):
    with pytest.raises(Mistyped):
        interpret(line, ROOM, [])


def test_hebrew_is_drawn_from_right_to_left_and_its_numbers_are_not():
    assert visual_order("hi \u05d0\u05d1 12 \u05d2!") == "hi \u05d2 12 \u05d1\u05d0!"


def test_arabic_letters_join():
    beh_alef_beh = "\u0628\u0627\u0628"
    assert visual_order(beh_alef_beh) == "\ufe8f\ufe8e\ufe91"  # isolated, final, initial
