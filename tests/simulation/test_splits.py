"""Two hosts of one room meet, and one yields."""

import pytest
from msgspec.structs import replace

from lanparty.protocol.messages import Hold, Kick, Lock
from tests.simulation.evening import APART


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
    assert (world.hosts, pest.view.ending.cause) == ([heir if end else host], "kicked")


@pytest.mark.parametrize("order", [Kick(3), Lock(True)])
def test_a_host_behind_a_firewall_keeps_its_door_rather_than_give_way(world, order):
    host, walled, other = world.gather(3)
    world.walls, other.online = {(other, walled)}, False
    world.run(5)
    host.send(order)
    world.run(0.3)
    host.quit()
    other.online = True
    world.run(15)
    assert walled.hosted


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
    world.unite(3)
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
    world.unite(3)
    assert APART in host.said("news")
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
    world.until(lambda: server.hosted, 3)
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
    claimed = {"room": host.room.room, "epoch": 9}
    if knows_the_secret:
        claimed["secret"] = host.room.secret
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
