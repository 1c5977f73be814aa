"""A peer drops, and comes back. Who gets in, and what the list shows meanwhile."""

import pytest

from lanparty.net.address import Address
from lanparty.party.stay import Profile
from lanparty.protocol.messages import Kick, Lock, Play


@pytest.mark.parametrize("stalled", [0, 1])
@pytest.mark.parametrize("after_s", [0, 0.07, 0.14])
def test_a_stall_of_a_second_drops_nobody(world, stalled, after_s):
    laptops = world.gather(3)
    world.play_to_a_point(laptops[0])
    world.run(after_s)
    for laptop in laptops:
        laptop.start_watching()
    laptops[stalled].online = False
    world.run(1)
    laptops[stalled].online = True
    world.run(5)
    assert {type(event).__name__ for laptop in laptops for event in laptop.events} <= {"Scored"}
    assert not world.disunity()


@pytest.mark.parametrize("multicast_loss", [0, 0.5, 1])
@pytest.mark.parametrize("new_host", [False, True])
def test_a_peer_gets_its_id_seat_and_score_back_from_a_new_address(world, new_host, multicast_loss):
    world.multicast_loss = multicast_loss
    host, _, _, peer = world.gather(4, "quadpong", seconds=600)
    host.send(Lock(True))
    world.play_to_a_point(host)
    me, match, scores = peer.room.member(peer.id), peer.room.match, peer.state.scores
    peer.address = None
    world.until(lambda: peer.room.paused == "alone", 3)
    world.run(20)
    if new_host:
        host.crash()
    world.run(33)
    peer.move()
    world.unite(4)
    assert (peer.id, peer.room.member(peer.id).seat, peer.room.match) == (me.id, me.seat, match)
    assert peer.state.scores[me.seat] >= scores[me.seat]


def test_after_a_minute_the_seat_is_gone_but_the_peer_is_still_known(world):
    host, peer, _ = world.gather(3, "reddot")
    peer.online = False
    world.run(62)
    assert host.room.member(2).away
    world.run(2)
    assert host.room.member(2) is None
    peer.online = True
    world.unite(3)
    assert peer.id == 2


def test_a_bot_plays_the_seat_meanwhile_and_no_newcomer_takes_it(world):
    host, peer, *_ = world.gather(4, "quadpong", seconds=600)
    world.play_to_a_point(host)
    peer.online = False
    world.until(lambda: host.room.member(2).away, 3.5)
    newcomer, paddles = world.laptop().join(host), set()
    for _ in range(30):
        world.run(1)
        paddles.add(host.state.paddles[1])
    assert len(paddles) > 5
    assert host.room.paused is None
    assert (host.room.member(2).seat, host.room.member(newcomer.id).seat) == (1, None)


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_two_player_match_first_pauses_for_up_to_ten_seconds(world, comes_back):
    host, peer = world.gather(2, points=99)
    world.play_to_a_point(host)
    peer.online = False
    world.until(lambda: host.room.paused == "away", 3.5)
    age = host.state.age
    world.run(4)
    peer.online = comes_back
    paused_s = 4 + world.until(lambda: not host.room.paused, 6.2)
    assert paused_s < 7 if comes_back else paused_s > 9.7
    assert host.state.age == age
    world.until(lambda: host.state.age > age, 3.5)


def test_a_peer_that_never_got_its_welcome_comes_back_as_the_same_player(world):
    host, peer = world.gather(2, "reddot")
    peer.delay_s = 0.05
    peer.do(next(iter(peer.sockets)).close)
    world.until(lambda: host.hosted.state.member(2).away, 1)
    while host.hosted.state.member(2).away:
        world.run(0.002)
    peer.move()
    world.run(0.5)
    world.unite(6)
    assert peer.id == 2


@pytest.mark.parametrize("away", [False, True])
def test_a_kicked_player_stays_out_under_the_next_host(world, away):
    host, heir, pest = world.gather(3, "reddot")
    pest.online = not away
    world.run(4)
    host.send(Kick(pest.id))
    world.run(0.3)
    host.crash()
    world.run(1)
    pest.online = True
    world.until(lambda: pest.view.ending, 4)
    assert pest.view.ending.cause == "kicked"
    pest.join(heir)
    world.until(lambda: pest.view.ending, 1)
    assert pest.view.ending.cause == "kicked"


def test_the_next_host_can_ban_a_member_that_it_never_saw(world):
    host, heir, _, pest = world.gather(4, "reddot")
    pest.online = False
    host.crash()
    world.run(5)
    heir.send(Kick(4))
    pest.online = True
    world.until(lambda: pest.view.ending, 4)
    assert pest.view.ending.cause == "kicked"


@pytest.mark.parametrize("end", ["quit", "crash", "vanish"])
@pytest.mark.parametrize("after_s", [2, 2.4, 2.8])
def test_a_dead_room_is_off_the_list_within_three_seconds(world, end, after_s):
    host, browser = world.open(), world.laptop()
    browser.do(browser.party.browse)
    world.run(after_s)
    assert [row.name for row in browser.view.rows] == ["Den"]
    getattr(host, end)()
    world.until(lambda: not browser.view.rows, 3)
    for _ in range(50):
        world.run(0.2)
        assert not browser.view.rows


def test_a_room_keeps_its_row_under_a_new_host(world):
    host, heir = world.gather(2)
    browser = world.laptop()
    browser.do(browser.party.browse)
    world.run(1)
    (row,) = browser.view.rows
    host.crash()
    world.run(1.5)
    assert [(r.key, r.address) for r in browser.view.rows] == [(row.key, heir.address)]
    browser.do(browser.party.join, Profile("Late"), browser.view.rows[0])
    world.unite(1)


def test_recent_addresses_are_listed_with_multicast_blocked(world):
    world.multicast_loss = 1
    host, browser = world.open(), world.laptop()
    address, browser.address = browser.address, None
    world.run(1.5)
    browser.do(browser.party.browse, [Address(host.address), Address("10.9.9.9")])
    world.run(3)
    assert not browser.view.rows
    browser.address = address
    world.until(lambda: [row.name for row in browser.view.rows] == ["Den"], 3)


def test_leaving_while_reconnecting_leaves_nothing_behind(world):
    host, peer = world.gather(2)
    host.send(Play())
    host.vanish()
    world.until(lambda: not peer.view.connected, 3)
    peer.do(peer.party.leave)
    world.run(1)
    assert (peer.view.stage, peer.loop.tasks, peer.sockets, peer.ports) == ("list", {}, {}, {})


@pytest.mark.parametrize("locked", [False, True])
def test_a_player_who_was_kicked_while_away_stays_out_at_a_new_address(world, locked):
    host, _, pest = world.gather(3, "reddot")
    host.send(Lock(locked))
    world.run(0.3)
    known_code, pest.online = pest.room.code, False
    world.run(4)
    host.send(Kick(pest.id))
    pest.move()
    pest.online = True
    world.until(lambda: pest.view.ending, 6)
    assert pest.view.ending.cause == "kicked"
    if locked:
        disguised = world.laptop().join(host, known_code)
        world.run(1)
        assert disguised.view.ending.cause == "locked"


@pytest.mark.parametrize("who", [0, 1])
@pytest.mark.parametrize("end", ["crash", "vanish"])
@pytest.mark.parametrize("after_s", [0, 1, 8])
def test_a_restarted_program_gets_id_seat_score_and_partner_back(world, who, end, after_s):
    laptops = world.gather(3, "reddot", seconds=600)
    old = laptops[who]
    old.do(old.party.add_guest, 1, "Partner", "right keys")
    laptops[0].send(Lock(True))
    world.run(0.5)
    world.play_to_a_point(laptops[0])
    before, players = old.room, old.view.players
    getattr(old, end)()
    world.run(after_s)
    new = old.restart()
    world.run(0.1)
    world.unite(5)
    assert (new.view.players, new.view.devices) == (players, {1: "right keys"})
    assert [(m.id, m.name, m.seat) for m in new.room.members] == [
        (m.id, m.name, m.seat) for m in before.members
    ]
    assert new.room.match == before.match


def test_the_only_laptop_reopens_its_room_with_the_standings(world):
    host = world.open(points=1)
    host.do(host.party.add_guest, 1, "Partner")
    world.until(lambda: host.room.standings, 30)
    before = host.room
    host.crash()
    new = host.restart()
    world.until(lambda: len(new.view.players) == 2, 2)
    assert (new.room.room, new.room.standings) == (before.room, before.standings)
    assert (new.room.phase, new.room.paused, new.room.owner) == ("lobby", None, new.id)


def test_a_leaver_has_their_row_back_and_a_namesake_gets_another(world):
    host, ben = world.gather(2, points=1)
    world.until(lambda: len(host.room.standings) == 2, 30)
    ben.do(ben.party.leave)
    world.run(1)
    namesake = world.laptop(ben.name).join(host)
    world.run(1)
    ben.join(host)
    world.unite(2)
    assert (ben.id, namesake.id != 2) == (2, True)
    assert {row.id for row in host.room.standings} == {1, 2}
