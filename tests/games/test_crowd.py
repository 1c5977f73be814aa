"""What the games for a crowd share."""

from lanparty.games import crowd


def thrice(kind):
    cues = ()
    for age in (100, 101, 120):
        cues = crowd.with_cue(cues, age, kind, 0, 0, 3)
    return cues


def test_every_point_has_a_cue_of_its_own():
    assert len({cue.serial for cue in thrice("gain")}) == 3


def test_a_seats_bumps_in_one_moment_are_one_cue():
    assert len(thrice("bump")) == 2
