import ctypes
import sys
from unittest import mock

import pytest

from lanparty.cli import output


@pytest.mark.parametrize(
    ("built", "arguments", "on_the_console", "boxes"),
    [
        (True, [], 0, 1),
        (True, [], 2, 1),
        (True, [], 3, 0),
        (True, ["list"], 0, 0),
        (False, [], 0, 0),
    ],
)
def test_only_a_double_click_gets_its_error_in_a_box(built, arguments, on_the_console, boxes):
    windows = mock.Mock()
    windows.kernel32.GetConsoleProcessList.return_value = on_the_console
    system = {"platform": "win32", "frozen": built, "argv": ["lanparty", *arguments]}
    with (
        mock.patch.multiple(sys, create=True, **system),
        mock.patch.object(ctypes, "windll", windows, create=True),
    ):
        output.show_if_double_clicked("No OpenGL.")
    assert windows.user32.MessageBoxW.call_count == boxes
