"""The command lines of our child processes, which are hidden commands of `lanparty` itself.

A built program has no Python to hand a module or a script to: it can only start itself again.
"""

import sys

SOUND = "_sound"
CHECK_DISPLAY = "_check-display"


def command(name: str) -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, name]
    return [sys.executable, "-P", "-m", "lanparty", name]
