from random import Random

from pytest import approx, mark

from lanparty.netcode.clock_sync import Clock
from tests.support.screens import GOOD, PARTY, WIRE


def errors(quality, seed, drift=0.0, jump_s=0.0, seconds=120):
    """The estimate's error after each sample. The host's clock jumps at half time."""
    rng, clock, found = Random(seed), Clock(), []
    for number in range(5 * seconds):
        sent = number / 5
        offset_s = 500 + drift * sent + jump_s * (sent >= seconds / 2)
        arrived = sent + quality.trip_s(rng)
        clock.add(sent, arrived + offset_s, arrived + quality.trip_s(rng))
        found.append(abs(clock.reading.offset_s - offset_s))
    return found


@mark.parametrize("drift", [0, 200e-6, -200e-6])
@mark.parametrize(("quality", "within_s"), [(WIRE, 0.002), (GOOD, 0.002), (PARTY, 0.006)])
def test_the_estimate_holds_under_jitter_loss_and_drift(quality, within_s, drift):
    assert max(max(errors(quality, seed, drift)[10:]) for seed in range(5)) < within_s


@mark.parametrize("jump_s", [0.3, -0.3, 3600])
def test_a_clock_that_jumps_is_followed_within_a_second(jump_s):
    assert max(errors(PARTY, 1, jump_s=jump_s)[305:]) < 0.01


def test_answers_held_up_by_a_stall_do_not_move_the_estimate():
    clock = Clock(100)
    for number in range(40):
        clock.add(number / 5, number / 5 + 100.01, number / 5 + 0.02)
    for number in range(40, 50):
        clock.add(number / 5, number / 5 + 100.01, 10.0)
    assert clock.reading.offset_s == approx(100, abs=1e-6)
    assert clock.reading.ping_s == approx(0.02)


def test_ping_and_jitter_are_the_median_trip_and_its_median_deviation():
    clock = Clock()
    for trip_s in (0.03, 0.04, 0.05, 0.02, 0.9):
        clock.add(0, trip_s / 2, trip_s)
    assert (clock.reading.ping_s, clock.reading.jitter_s) == approx((0.04, 0.01))
