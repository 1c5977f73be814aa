"""Real `lanparty` processes: on a host of the sealed LAN, or else confined to loopback."""

import json
import os
import re
import subprocess
import sys

from tests.support.waiting import PATIENCE_S, until

HOMES = ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")


class Program:
    def __init__(self, command, folder, env):
        folder.mkdir()
        self.folder = folder
        inherited = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
        env = inherited | dict.fromkeys((*HOMES, "OBSERVED_IN"), str(folder)) | env
        self.home = {name: env[name] for name in HOMES}
        """The `env` for a program that is to find this one's files."""
        with (folder / "out").open("wb") as out, (folder / "err").open("wb") as err:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=out, stderr=err, env=env
            )

    @property
    def stdout(self):
        return (self.folder / "out").read_text(encoding="utf-8", errors="replace")

    @property
    def stderr(self):
        return (self.folder / "err").read_text(encoding="utf-8", errors="replace")

    def values(self):
        """The whole JSON lines printed so far."""
        return [json.loads(line) for line in self.stdout.split("\n")[:-1]]

    def events(self, kind):
        return [event for event in self.values() if event["event"] == kind]

    def port(self):
        """Waits until `serve` listens."""
        return int(until(lambda: re.search(r"Hosting .*:(\d+)\n", self.stderr), "the host")[1])

    def kill(self):
        self.process.kill()
        self.wait()

    def wait(self, patience_s=PATIENCE_S):
        return self.process.wait(patience_s)


class Programs:
    def __init__(self, folder):
        self._folder = folder
        self.started = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for program in self.started:
            program.kill()
            print(program.process.args, program.stdout[-2000:], program.stderr[-2000:], sep="\n")
        crashes = [log.read_text(encoding="utf-8") for log in self._folder.rglob("crash.log")]
        assert not crashes, crashes[0]

    def start(self, *arguments, on=None, env=None, module="lanparty"):
        """`on` is `lan.host(N)`."""
        confined = [] if on else ["--interface", "127.0.0.1"]
        command = [*(on or ()), sys.executable, "-m", module, *confined, *map(str, arguments)]
        program = Program(command, self._folder / f"program{len(self.started)}", env or {})
        self.started.append(program)
        return program
