from hypothesis import given
from hypothesis import strategies as st
from pytest import mark

from lanparty.games import GAMES
from lanparty.games.controls import Input
from lanparty.netcode.timeline import Timeline
from lanparty.protocol.snapshots import Settled

PONG = GAMES["pong"]
units = st.integers(0, 600).map(float)
inputs = st.dictionaries(
    st.tuples(st.integers(1, 150), st.integers(0, 1)), st.builds(Input, units, units, st.booleans())
)


def start(game=PONG):
    return Timeline(game, Settled(0, game.start(game.default_options(), (0, 1), 7)))


@mark.parametrize("game", GAMES.values(), ids=GAMES)
@given(inputs)
def test_late_inputs_lead_to_the_same_state_as_punctual_ones(game, inputs):
    late, punctual = start(game), start(game)
    for (tick, seat), point in inputs.items():
        late.state_at(150)
        late.put(tick, seat, point)
    for (tick, seat), point in sorted(inputs.items()):
        punctual.put(tick, seat, point)
    assert late.state_at(150) == punctual.state_at(150)


@mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_two_presses_at_one_tick_count_alike_whichever_arrives_first(game):
    timelines = start(game), start(game)
    for timeline, seats in zip(timelines, ((0, 1), (1, 0)), strict=True):
        for seat in seats:
            timeline.put(1, seat, Input(1, 0, press=True))
    assert timelines[0].state_at(30) == timelines[1].state_at(30)


def test_an_input_shows_at_its_own_tick_and_not_before():
    timeline = start()
    timeline.put(10, 0, Input(0, 100))
    assert [timeline.state_at(tick).paddles[0].y for tick in (9, 10)] == [225, 100]


def test_what_is_settled_never_changes_and_its_inputs_are_forgotten():
    timeline = start()
    timeline.put(5, 0, Input(0, 100))
    timeline.put(25, 1, Input(0, 300))
    timeline.settle(20)
    settled = timeline.state_at(20)
    timeline.put(20, 0, Input(0, 390))
    timeline.settle(10)
    assert timeline.state_at(20) == settled
    assert list(timeline.inputs()) == [(25, 1, Input(0, 300))]


def test_a_repeated_input_costs_no_replay():
    timeline = start()
    timeline.put(5, 0, Input(0, 100))
    state = timeline.state_at(30)
    timeline.put(5, 0, Input(0, 100))
    assert timeline.state_at(30) is state


def test_a_stick_holds_until_the_next_and_a_newcomer_is_told_what_is_held():
    sumo = GAMES["sumo"]
    timeline = start(sumo)
    timeline.put(1, 0, Input(0.5, 0))
    stepped = timeline.state_at(0)
    for _ in range(40):
        stepped = sumo.step(stepped, {0: Input(0.5, 0)})
    timeline.settle(20)
    assert Timeline(sumo, timeline.settled()).state_at(40) == timeline.state_at(40) == stepped


def test_a_press_of_a_stick_counts_once():
    timeline = start(GAMES["sumo"])
    timeline.put(3, 0, Input(0.01, 0, press=True))
    state = timeline.state_at(200)
    assert state.wrestlers[state.seats.index(0)].dashed == 3
