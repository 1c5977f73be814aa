"""Staying awake, against stand-ins for each system's own means."""

import os
from unittest.mock import MagicMock, Mock

import pytest

from lanparty.net import system
from lanparty.party import awake
from lanparty.protocol.messages import Member, RoomState


def test_windows_is_asked_once_and_told_when_it_may_sleep_again(monkeypatch):
    kernel = Mock()
    monkeypatch.setattr(system, "SYSTEM", "win32")
    monkeypatch.setattr(system, "_windows_library", {"kernel32": kernel}.get)
    laptop = awake.Awake()
    for wanted in (False, True, True, False):
        laptop.hold(wanted)
    flags = [call.args[0].value for call in kernel.SetThreadExecutionState.call_args_list]
    assert flags == [0x80000003, 0x80000000]


def test_a_mac_runs_caffeinate_for_no_longer_than_we_live_or_host(monkeypatch):
    start = MagicMock()
    monkeypatch.setattr(system, "SYSTEM", "darwin")
    monkeypatch.setattr(awake.subprocess, "Popen", start)
    laptop, kill = awake.Awake(), start.return_value.__enter__.return_value.kill
    laptop.hold(True)
    assert start.call_args.args == (["caffeinate", "-d", "-i", "-w", str(os.getpid())],)
    kill.assert_not_called()
    laptop.close()
    kill.assert_called_once()


def test_a_tool_that_linux_lacks_does_not_keep_the_next_from_running(monkeypatch):
    start = Mock(side_effect=[FileNotFoundError, MagicMock()])
    monkeypatch.setattr(system, "SYSTEM", "linux")
    monkeypatch.setattr(awake.subprocess, "Popen", start)
    awake.Awake().hold(True)
    tools = [call.args[0][0] for call in start.call_args_list]
    assert tools == ["systemd-inhibit", "gnome-session-inhibit"]


@pytest.mark.parametrize(
    ("other", "visits"),
    [
        ({}, True),
        ({"browser": True, "away": True}, True),
        ({"guest_of": 1}, False),
        ({"bot": "easy"}, False),
    ],
)
def test_only_people_on_other_devices_keep_a_host_awake(other, visits):
    members = (Member("Ada", 1, "", 0), Member("Bo", 2, "", 1, **other))
    assert (
        awake.has_visitors(RoomState("room", "pong", "lobby", {"points": 10}, members, host=1))
        == visits
    )
