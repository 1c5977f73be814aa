"""Checks an installed `lanparty` command: key 1 in its window hosts a room that `list` finds."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.lan import Lan
from tests.support.page import check_page
from tests.support.programs import Program
from tests.support.waiting import until
from tests.support.windows import Screen

command = sys.argv[1]
screen = Screen()
with tempfile.TemporaryDirectory() as folder, Lan() as lan:
    away = ["env", "-C", folder, command]
    window = Program([*lan.host(1), *away, "--name", "Ada"], Path(folder, "home"), screen.env)

    def hosted():
        assert window.process.poll() is None, window.stderr
        screen.run("sh", "-c", "xdotool search --name lanparty windowfocus key 1 || true")
        return json.loads(subprocess.check_output([*lan.host(2), *away, "list", "--json"]))

    try:
        assert until(hosted, "the room")[0]["name"] == "Ada's room"
        check_page(lan.host(2), "10.77.0.1")
    finally:
        window.process.terminate()
        status = window.wait()
        screen.close()
    assert (status, window.stderr) == (0, "")
print(f"{command} opens its window, hosts, and serves the page.")
