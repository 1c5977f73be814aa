"""The engine of every iPhone's browser runs the page too."""

import json
import sys
from contextlib import closing

from tests.support.needs import need
from tests.support.programs import Program
from tests.support.windows import ROOT, Screen


def test_webkit_joins_and_scores(lan, serve, tmp_path):
    need("WebKitWebDriver")
    server = serve("reddot")
    # In a PID namespace, the driver and the browser end with the player.
    contained = [*lan.host(2), "unshare", "--pid", "--kill-child", "--mount-proc"]
    command = [*contained, sys.executable, "-m", "tests.browser.webkit_player", server.url]
    with closing(Screen()) as screen:
        env = screen.env | {
            "PYTHONPATH": str(ROOT),
            "HOME": str(tmp_path),
            "GIO_USE_PROXY_RESOLVER": "dummy",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        player = Program(command, tmp_path / "webkit", env)
        try:
            assert player.wait(120) == 0, player.stderr
        finally:
            player.kill()
    seen = json.loads(player.stdout)
    assert seen["score"] > 0
    assert seen["errors"] == []
    assert seen["name"] in server.stderr
