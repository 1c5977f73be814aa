"""The commands of our child processes. They skip the option parser, and all that it imports."""

import sys

from lanparty import children


def run_if_asked(arguments: list[str]) -> None:
    """Returns only if the arguments are not a hidden command."""
    if arguments == [children.SOUND]:
        from lanparty.ui import sound

        sound.run_child()
    if arguments == [children.CHECK_DISPLAY]:
        from lanparty.ui import display_check

        print(display_check.report(), flush=True)
        sys.exit()
