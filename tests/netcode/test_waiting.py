"""A piece answers its stick before play starts or resumes, on every kind of screen."""

from pytest import approx, mark

from lanparty.games import leash
from lanparty.games.controls import Input
from lanparty.protocol.messages import Hold
from tests.support.screens import PARTY, WIRE, Screen, World


def own_x(frame, seat):
    return next(s.x for s in frame.scene.shapes if s.key == f"p{seat}")


@mark.parametrize("resumed", [False, True], ids=["start", "resumed"])
@mark.parametrize("has_rules", [True, False], ids=["states", "scenes"])
@mark.parametrize("game", ["sumo", "football", "potato"])
def test_our_piece_moves_while_the_match_waits(game, has_rules, resumed):
    world = World(game, bots=3)
    witness = None if has_rules else Screen(world, WIRE, watch=True)
    screen = Screen(world, PARTY, witness=witness)
    world.run(0.5)
    screen.start_match()
    if resumed:
        world.run(2.2)
        for held in (True, False):
            screen.ups[0].send(Hold(held))
            world.run(0.3)
    world.run(0.3)
    (seat,) = screen.seats
    home = own_x(screen.next_frame(), seat)
    way = 1 if home < screen.frames[-1].arena.width / 2 else -1
    screen.points[seat] = Input(way, 0)
    assert not has_rules or own_x(screen.next_frame(), seat) != home
    world.run(0.8)
    assert screen.frames[-1].wait > 0
    assert own_x(screen.frames[-1], seat) == approx(home + way * leash.LENGTH, abs=4)
    while screen.next_frame().wait > 2:
        pass
    assert own_x(screen.frames[-1], seat) == approx(home, abs=6)
