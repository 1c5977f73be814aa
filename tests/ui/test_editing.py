from lanparty.ui.drawing.direction import visual_order
from lanparty.ui.input.editing import Editor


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


def test_hebrew_is_drawn_from_right_to_left_and_its_numbers_are_not():
    assert visual_order("hi \u05d0\u05d1 12 \u05d2!") == "hi \u05d2 12 \u05d1\u05d0!"


def test_arabic_letters_join():
    beh_alef_beh = "\u0628\u0627\u0628"
    assert visual_order(beh_alef_beh) == "\ufe8f\ufe8e\ufe91"  # isolated, final, initial


def test_backspace_takes_a_joined_emoji_or_a_flag_whole():
    editor = Editor(20, "a🇫🇷👩🏽\u200d🚀")
    editor.delete(-1)
    assert editor.text == "a🇫🇷"
    editor.delete(-1)
    assert editor.text == "a"
