"""Real processes on separate hosts lose their host, or their network."""

import signal

from tests.support.waiting import until


def gather(lan, programs, peers):
    """A server, and bots that stand in line in this order, once a point has been shown."""
    server = programs.start("serve", "--game", "quadpong", "--set", "seconds=600", on=lan.host(1))
    server.port()
    bots = {}
    for number in range(2, 2 + peers):
        bots[number] = programs.start("bot", "--json", "--skill", "easy", on=lan.host(number))
        until(lambda: bots[number].events("joined"), "a bot")  # noqa: B023
    return server, bots


def hosted_by(number, bots):
    """Waits until all are with that host, each with the id and seat that it began with."""
    for bot in bots:
        at = f"10.77.0.{number}:56531"
        until(lambda: bot.events("joined")[-1]["address"] == at, f"a bot at {at}")  # noqa: B023
        assert len({(event["id"], event["seat"]) for event in bot.events("joined")}) == 1


def add_docker(lan, number):
    lan.ip(
        number,
        "link add name docker0 type bridge",
        "addr add 172.17.0.1/16 dev docker0",
        "link set docker0 up",
    )


def rows(lan, programs):
    listing = programs.start("list", "--json", "--watch", on=lan.host(9))
    return lambda: [row["address"] for rooms in listing.values()[-1:] for row in rooms]


def test_the_match_outlives_a_kill_a_quit_and_silence(lan, programs):
    server, bots = gather(lan, programs, 4)
    addresses = rows(lan, programs)
    until(lambda: bots[5].events("score"), "a point", patience_s=90)

    server.process.kill()
    hosted_by(2, bots.values())
    bots[2].process.terminate()
    hosted_by(3, [bots[3], bots[4], bots[5]])
    assert bots[2].wait() == 0
    lan.loss(3, 100)
    hosted_by(4, [bots[4], bots[5]])

    until(lambda: addresses() == ["10.77.0.4"], "one row")
    lan.loss(3, 0)
    hosted_by(4, [bots[3]])
    scores = [event["scores"] for event in bots[5].events("score")]
    assert all(list(column) == sorted(column) for column in zip(*scores, strict=True))
    assert not any(bots[number].events("left") for number in (3, 4, 5))


def test_a_frozen_server_and_a_peer_with_a_new_address_both_come_back(lan, programs):
    server, bots = gather(lan, programs, 2)
    server.process.send_signal(signal.SIGSTOP)
    hosted_by(2, bots.values())
    server.process.send_signal(signal.SIGCONT)
    until(lambda: "Yielding to the host at 10.77.0.2" in server.stderr, "the server to yield")

    lan.ip(3, "addr flush dev lan0")
    until(lambda: bots[3].events("joined")[-1]["address"].startswith("127."), "the peer alone")
    lan.ip(3, "addr add 10.77.0.33/24 dev lan0")
    hosted_by(2, bots.values())
    assert server.process.poll() is None


def test_two_guests_with_the_same_docker_address_end_up_in_one_room(lan, programs):
    for number in (2, 3):
        add_docker(lan, number)
    server, bots = gather(lan, programs, 2)
    server.process.terminate()
    hosted_by(2, bots.values())
    assert [event["address"] for event in bots[3].events("joined")] == [
        "10.77.0.1:56531",
        "10.77.0.2:56531",
    ]
    addresses = rows(lan, programs)
    until(lambda: addresses() == ["10.77.0.2"], "one row")
