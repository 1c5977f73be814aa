import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.windows import Screen, Window


@pytest.fixture
def open_window(programs, lan):
    screens = []

    def start(*arguments, on=None, env=None, **screen):
        screens.append(Screen(**screen))
        return Window(programs, screens[-1], arguments, on or lan.host(1), env)

    yield start
    for program in programs.started:
        program.process.kill()  # before its screen goes
    for screen in screens:
        screen.close()


@pytest.fixture
def phones(lan):
    started = []

    def join(*names):
        script = Path(__file__).with_name("scripted_phone.py")
        command = [*lan.host(9), sys.executable, script, "10.77.0.1", *names]
        started.append(subprocess.Popen(command))
        return started[-1]

    yield join
    for process in started:
        process.kill()
        process.wait()
