"""Which phase follows which."""

from typing import get_args

import pytest

from lanparty.protocol import phases
from lanparty.protocol.phases import Countdown, Lobby, Over, Playing, next_phase

LINEUP = ((0, 1), (1, 2))
PHASES = (Lobby(), Countdown(match=7, seconds=2, lineup=LINEUP), Playing(match=7), Over(7, (), 50))
START = phases.Start(8, 1, LINEUP)
# What each event leads to from each of PHASES. A dash is for no change at all.
TABLE = {
    "countdown countdown - countdown": [START],
    "- playing - -": [phases.Go()],
    "- countdown playing -": [phases.WaitForPlayer(9)],
    "lobby countdown playing over": [phases.Pause(1)],
    "- countdown - -": [phases.StillReading((1,))],
    "- - playing -": [phases.RollCall({1: True}, 0)],
    "- over over -": [phases.Finish((), 60)],
    "- - - over": [phases.Rotate()],
    "- lobby lobby lobby": [phases.Abandon()],
    "- countdown playing over": [phases.ChangeOfHost()],
}
ROWS = [(event, row) for row, events in TABLE.items() for event in events]


def test_the_table_has_every_phase_and_event():
    assert set(map(type, PHASES)) == set(get_args(phases.Phase))
    assert {type(event) for event, _ in ROWS} == set(get_args(phases.Event))


@pytest.mark.parametrize(("event", "row"), ROWS)
def test_an_event_changes_only_the_phases_that_it_fits(event, row):
    steps = [(phase, next_phase(phase, event)) for phase in PHASES]
    assert ["-" if after == before else after.name for before, after in steps] == row.split()


def test_a_pause_outlasts_the_countdown_and_its_restart():
    paused = next_phase(PHASES[1], phases.Pause(1))
    assert next_phase(next_phase(paused, START), phases.Go()) == Playing(match=8, paused_by=1)


def test_a_new_host_marks_the_match_and_keeps_no_time_of_the_old_clock():
    playing = Playing(match=7, paused_by=1, waits_until=99)
    after = next_phase(playing, phases.ChangeOfHost())
    assert after == Playing(match=7, paused_by=1, inherited=True)
    assert next_phase(Over(7, (), 50), phases.ChangeOfHost()).since == 0


def test_attendance_adds_up_the_times_that_a_player_was_there():
    phase = Playing(match=7)
    for age, present in ((10, True), (20, True), (30, False), (50, False), (90, True)):
        phase = next_phase(phase, phases.RollCall({1: present, 2: True}, age))
    assert [entry.ticks(100) for entry in phase.attendance] == [30, 90]
