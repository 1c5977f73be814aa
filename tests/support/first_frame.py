"""Times a command from its start until its window's first frame is on a virtual screen."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.lan import Lan
from tests.support.programs import Program
from tests.support.waiting import until

RUNS = 7
ROW_BYTES = 1280 * 4


def painted(screen):
    """An empty screen or window has one colour. The first screen has smooth text in many."""
    return len(set(screen.read_bytes()[-700 * ROW_BYTES :: 101])) > 30


def first_frame_s(command, folder):
    options = ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-nocursor"]
    with subprocess.Popen(["Xvfb", *options, "-fbdir", folder], stdout=subprocess.PIPE) as server:
        display = f":{int(server.stdout.readline())}"
        started_at = time.monotonic()
        program = Program(command, folder / "home", {"DISPLAY": display})
        try:
            until(lambda: painted(folder / "Xvfb_screen0"), "the first frame")
            return time.monotonic() - started_at
        finally:
            program.process.terminate()
            program.wait()
            server.terminate()


times = []
with Lan() as lan:
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as folder:
            times.append(first_frame_s([*lan.host(1), *sys.argv[1:]], Path(folder)))
print(f"median {statistics.median(times):.2f} s, from {min(times):.2f} to {max(times):.2f} s")
