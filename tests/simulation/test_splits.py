"""Two hosts of one room meet, and one yields."""

import pytest
from msgspec.structs import replace

from lanparty.protocol.messages import Close, Hold, Kick, Lock, Pardon, Play, Ready, SwitchGame
from tests.simulation.checks import APART


@pytest.fixture(params=[0, 1], ids=["multicast", "no multicast"], autouse=True)
def multicast(request, world):
    world.multicast_loss = request.param


@pytest.mark.parametrize("dedicated", [False, True])
@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("away_s", [4, 20, 55])
def test_a_peer_that_lost_its_own_wifi_never_takes_the_room(world, dedicated, count, away_s):
    host, peer, *_ = world.gather(count, "reddot", dedicated=dedicated, seconds=600)
    world.play_to_a_point(peer)
    me = peer.room.member(peer.id)
    peer.online = False
    world.run(away_s)
    assert peer.room.paused == "alone"
    peer.online = True
    world.unite(3)
    assert world.hosts == [host]
    assert (peer.id, peer.room.member(peer.id).seat) == (me.id, me.seat)
    who = "The server" if dedicated else "Host"
    assert peer.said("news") == [f"Back with the others. {who} hosts the room."]
    assert not [line for line in peer.said("arrival") if "back" in line]


@pytest.mark.parametrize("away_s", [5, 5.5, 6, 6.5, 7, 20])
def test_two_peers_that_get_their_wifi_back_together_do_not_take_the_room(world, away_s):
    host, _, *cut_off = world.gather(4, "reddot")
    for peer in cut_off:
        peer.online = False
    world.run(away_s)
    for peer in cut_off:
        peer.online, peer.side = True, 1  # they find each other first
    world.unite(4, cut_off)
    for peer in cut_off:
        peer.side = 0
    world.unite(5)
    assert world.hosts == [host]


def test_a_peer_that_went_on_alone_yields_to_a_server_and_its_one_player(world):
    server, peer, _ = world.gather(3, "reddot", dedicated=True)
    peer.online = False
    world.run(5)
    peer.send(Hold(False))
    world.run(5)
    peer.online = True
    world.unite(5)
    assert world.hosts == [server]


@pytest.mark.parametrize("end", [None, "quit", "vanish"])
def test_a_peer_that_was_kicked_while_it_went_on_alone_does_not_take_the_room(world, end):
    host, heir, pest = world.gather(3)
    pest.online = False
    world.run(5)
    pest.send(Hold(False))
    host.send(Kick(pest.id))
    world.run(1)
    if end:
        getattr(host, end)()
    else:
        heir.quit()
    world.run(5)
    pest.online = True
    world.until(lambda: pest.view.ending, 6)
    world.run(1)
    assert (world.hosts, pest.view.ending.cause) == ([heir if end else host], "kicked")


@pytest.mark.parametrize("order", [Kick(3), Lock(True)])
def test_a_host_behind_a_firewall_gives_way_and_loses_no_decision(world, order):
    host, walled, other = world.gather(3)
    world.walls, other.online = {(other, walled)}, False
    world.run(5)
    host.send(order)
    world.run(0.3)
    decided = (walled.room.code, walled.room.bans)
    host.quit()
    other.online = True
    world.run(15)
    assert walled.hosted if isinstance(order, Kick) else world.hosts == [other]
    assert (walled.room.code, walled.room.bans) == decided


def test_the_first_in_line_follows_a_host_that_came_while_it_slept(world):
    host, sleeper, other = world.gather(3, "reddot", seconds=600)
    world.play_to_a_point(host)
    sleeper.loop.freeze()
    world.run(1)
    host.quit()
    world.run(15)
    other.start_watching()
    age = other.state.age
    sleeper.wake()
    world.unite(2)
    assert world.hosts == [other]
    assert other.state.age >= age


@pytest.mark.parametrize("dedicated", [False, True])
@pytest.mark.parametrize("game_on", [False, True])
@pytest.mark.parametrize("how", ["sleep", "sleep with the clock running", "freeze"])
@pytest.mark.parametrize("seconds", [6, 20.3])
def test_an_old_host_that_wakes_joins_the_surviving_room(world, dedicated, game_on, how, seconds):
    host, heir, _ = world.gather(3, "reddot", dedicated=dedicated, seconds=600)
    if game_on:
        world.play_to_a_point(heir)
    old_id = host.id
    host.loop.freeze() if how == "freeze" else host.sleep(clock_stops=how == "sleep")
    world.run(seconds)
    host.wake()
    world.unite(4)
    assert world.hosts == [heir]
    assert dedicated or host.id == old_id
    assert host.discovery.advert is None


def test_the_smaller_side_of_a_split_rejoins_and_is_told_of_its_points(world):
    laptops = world.gather(5, "reddot", seconds=600)
    world.play_to_a_point(laptops[0])
    few, many = laptops[:2], laptops[2:]
    ids = [laptop.id for laptop in laptops]
    for laptop in few:
        laptop.side = 1
    world.run(20)
    assert world.hosts == [few[0], many[0]]
    for laptop in few:
        laptop.side = 0
    world.unite(4)
    world.run(0.2)
    assert world.hosts == [many[0]]
    assert [laptop.id for laptop in laptops] == ids
    assert [APART in laptop.said("news") for laptop in laptops] == [True] * 2 + [False] * 3


def test_a_match_that_ended_on_the_losing_side_ends_again(world):
    host, *rest = world.gather(3, "reddot", seconds=20, rounds=1)
    world.play_to_a_point(host)
    world.run(10)
    host.side = 1
    world.until(lambda: host.room.phase == "over", 20)
    host.side = 0
    host.finished.clear()
    world.unite(4)
    world.until(lambda: rest[0].finished and host.finished, 10)


def test_the_list_shows_one_row_for_both_hosts(world):
    host, heir, _ = world.gather(3)
    world.multicast_loss = 0
    browser = world.laptop()
    browser.do(browser.party.browse)
    world.walls = {
        (a, b) for a in world.present for b in world.present if (a is host) != (b is host)
    }
    host.online = False
    world.run(5)
    host.online = True
    world.run(3)
    assert world.hosts == [host, heir]
    assert [row.address for row in browser.view.rows] == [heir.address]


def test_a_host_that_changes_its_address_is_found_again(world):
    host, peer = world.gather(2)
    host.move()
    world.unite(6)
    assert world.hosts == [host]
    assert peer.id == 2


def test_a_host_that_is_cut_off_again_as_it_yields_still_finds_the_other(world):
    host, peer = world.gather(2)
    peer.delay_s, peer.online = 0.05, False
    world.run(5)
    peer.online = True
    while host.hosted.state.member(2).away:
        world.run(0.002)
    peer.online = False
    world.run(5)
    peer.online = True
    world.unite(4)


def test_an_heir_finds_a_rival_that_was_away_when_it_took_over(world):
    host, rival, heir = world.gather(3, "reddot")
    rival.side = 1
    world.run(5)
    rival.send(Hold(False))
    host.quit()
    world.run(5)
    rival.side = 0
    world.unite(4, [rival, heir])


def test_a_server_hosts_again_when_the_winner_is_gone(world):
    server, *peers = world.gather(3, dedicated=True)
    server.online = False
    world.run(6)
    server.online = True
    while server.hosted:
        world.run(0.002)
    for peer in peers:
        peer.vanish()
    world.until(lambda: server.hosted, 6)
    assert server.hosted.state.host == 0


def test_a_server_that_is_left_alone_unlocks_the_room(world):
    server, *peers = world.gather(3, dedicated=True)
    peers[0].send(Lock(True))
    world.run(0.3)
    server.online = False
    world.run(6)
    server.online = True
    world.unite(3)
    assert server.room.code
    for peer in peers:
        peer.quit()
        world.run(1)
    world.laptop().join(server)
    world.unite(1)


def test_two_who_went_on_apart_become_one_room(world):
    host, peer = world.gather(2)
    peer.online = False
    world.run(5)
    peer.send(Hold(False))
    world.run(5)
    peer.online = True
    world.unite(3)
    assert (host.id, peer.id) == (1, 2)


@pytest.mark.parametrize("knows_the_secret", [False, True])
def test_only_a_host_that_knows_the_secret_can_claim_the_room(world, knows_the_secret):
    host, peer = world.gather(2)
    world.multicast_loss = 0
    stranger, *crowd = world.gather(4, "reddot")
    claimed = {"room": host.room.room}
    if knows_the_secret:
        claimed["host_secret"] = host.room.host_secret
    stranger.hosted.state = replace(stranger.hosted.state, **claimed)
    stranger.do(stranger.discovery.advertise, host.room.room, "Den", 56531)
    peer.sleep()  # which makes the host look around
    world.run(8)
    assert bool(host.hosted) != knows_the_secret
    if not knows_the_secret:
        peer.wake()
        host.crash()
        world.run(8)
        assert peer.hosted
        assert len(stranger.room.members) == 1 + len(crowd)


def play_matches(world, laptops, count):
    """Returns when that many more have ended."""
    for _ in range(count):
        for laptop in laptops:
            for message in (Hold(False), Ready(True), Play()):
                laptop.send(message)
        world.until(lambda: laptops[0].room.phase == "playing", 20)
        world.until(lambda: laptops[0].room.phase == "over", 60)


def played(laptop):
    return {row.id: row.played for row in laptop.room.standings}


def test_a_guest_who_goes_on_alone_for_minutes_costs_the_host_nothing(world):
    host, guest = world.gather(2, "quadpong", seconds=1)
    guest.online = False
    world.run(70)
    host.send(Lock(True))
    play_matches(world, [host], 5)
    play_matches(world, [guest], 2)
    guest.online = True
    world.unite(5)
    assert (world.hosts, played(guest), guest.id) == ([host], {1: 5}, 2)
    assert guest.room.code


def test_the_matches_of_both_sides_count(world):
    laptops = world.gather(5, "reddot", seconds=20, rounds=1)
    few, many = laptops[:2], laptops[2:]
    for laptop in few:
        laptop.side = 1
    world.run(8)
    play_matches(world, few, 2)
    play_matches(world, many, 1)
    for laptop in few:
        laptop.side = 0
    world.run(1)
    world.unite(5)
    assert played(many[0]) == {1: 2, 2: 2, 3: 1, 4: 1, 5: 1}


def test_the_owners_kick_and_lock_hold_though_the_guests_side_stays(world):
    owner, heir, pest, _ = world.gather(4)
    owner.side = 1
    world.run(4)
    owner.send(Kick(pest.id))
    owner.send(Lock(True))
    world.run(2)
    code, owner.side = owner.room.code, 0
    world.until(lambda: pest.view.ending, 5)
    world.unite(2)
    assert (world.hosts, heir.room.code, heir.room.owner) == ([heir], code, owner.id)
    assert pest.view.ending.cause == "kicked"


@pytest.mark.parametrize("order", [Lock(False), Pardon(), Kick(1), Kick(3), Close()])
@pytest.mark.parametrize("then", ["nothing", "quit", "restart"])
def test_a_guest_gains_nothing_by_going_offline(world, order, then):
    server, owner, guest, other, pest = world.gather(5, "reddot", dedicated=True)
    owner.send(Kick(pest.id))
    owner.send(Lock(True))
    world.run(0.5)
    before, guest.online = other.room, False
    world.run(8)
    guest.send(Hold(False))
    world.run(5)
    guest.send(order)
    world.run(1)
    if then == "restart":
        owner.crash()
        owner = owner.restart()
        world.run(2)
    guest.online = True
    world.run(6)
    if then == "quit":
        owner.quit()
        world.run(6)
    assert world.hosts == [server]
    assert (other.room.code, other.room.bans) == (before.code, before.bans)
    assert then == "quit" or other.room.owner == owner.id


def test_what_a_stand_in_decided_holds_when_the_owner_had_really_died(world):
    owner, heir, _ = world.gather(3)
    owner.send(Lock(True))
    world.run(0.5)
    owner.vanish()
    world.run(6)
    heir.send(Lock(False))
    owner = owner.restart()
    world.run(3)
    assert (heir.room.owner, heir.room.code) == (owner.id, None)


def test_three_hosts_that_meet_become_one_room(world):
    laptops = world.gather(6)
    for laptop, side in zip(laptops, (0, 1, 1, 1, 2, 2), strict=True):
        laptop.side = side
    world.run(8)
    terms = world.terms
    for laptop in laptops:
        laptop.side = 0
    world.unite(6)
    assert (world.hosts, world.terms) == ([laptops[1]], terms)


def test_a_server_that_yielded_is_as_its_command_line_says_once_it_is_empty(world):
    server, *peers = world.gather(3, "quadpong", dedicated=True, bots=3, seconds=30)
    server.online = False
    world.run(7)
    server.online = True
    world.unite(4)
    peers[0].send(SwitchGame("pong"))
    for peer in peers:
        world.run(1)
        peer.quit()
    world.run(3)
    state = server.hosted.state
    assert (state.game, state.options) == ("quadpong", {"seconds": 30})
    assert [member.bot for member in state.members] == ["normal"] * 3
