"""Machines on many networks, most of them their own containers'."""

import subprocess

import pytest

from tests.lan.test_hand_over import add_docker, gather, hosted_by
from tests.support.waiting import until


def add_containers(lan, number, kind="cni"):
    """24 bridges, the same on each host. The real adapter, br0, comes last, with no route out."""
    lan.ip(number, "addr flush dev lan0")
    for n in range(24):
        name = f"{kind}{n}"
        lan.ip(
            number,
            f"link add name {name} type bridge",
            f"addr add 10.{n}.0.1/24 dev {name}",
            f"link set {name} up",
        )
    lan.ip(
        number,
        "link add name br0 type bridge mcast_snooping 0",
        "link set lan0 master br0",
        f"addr add 10.77.0.{number}/24 dev br0",
        "link set br0 up",
    )


def serve(programs, on, name):
    server = programs.start("serve", "--game", "pong", "--room", name, on=on)
    server.port()
    return server


def watch(programs, on):
    return programs.start("list", "--json", "--watch", on=on)


def rooms(rows):
    return {(row["name"], row["address"], row["phase"]) for row in rows}


def shows(listing, *expected):
    until(lambda: rooms((listing.values() or [[]])[-1]) == set(expected), f"the rows {expected}")


@pytest.mark.parametrize("kind", ["cni", "odd"])
def test_a_room_is_listed_at_the_real_address_though_all_share_the_others(lan, programs, kind):
    for number in (1, 2):
        add_containers(lan, number, kind)
    serve(programs, lan.host(1), "Den")
    serve(programs, lan.host(2), "Loft")
    crowded, plain = watch(programs, lan.host(2)), watch(programs, lan.host(3))
    den, loft = ("Den", "10.77.0.1", "lobby"), ("Loft", "10.77.0.2", "lobby")
    shows(crowded, den, loft)
    shows(plain, den, loft)
    assert all(rooms(rows) <= {den, loft} for rows in plain.values())
    assert {room for rows in crowded.values() for room in rooms(rows) if "Den" in room} == {den}
    bot = programs.start("bot", "--json", on=lan.host(3))
    assert until(lambda: bot.events("joined"))[0]["address"].startswith("10.77.0.")


def test_each_network_hears_only_its_own_address_as_networks_come_and_go(
    lan, programs, neighbour, tmp_path
):
    add_containers(lan, 1)
    lan.ip(3, "link del lan0")
    capture = tmp_path / "capture"
    neighbour(lan.switch, "tap", "h1", capture)
    serve(programs, lan.host(1), "Den")
    on_wifi, on_cable = watch(programs, lan.host(2)), watch(programs, lan.host(3))
    shows(on_wifi, ("Den", "10.77.0.1", "lobby"))

    lan.ip(1, f"link add name eth1 type veth peer name eth1 netns {lan.host(3)[-1]}")
    for number in (1, 3):
        lan.ip(number, f"addr add 192.168.5.{number}/24 dev eth1", "link set eth1 up")
    shows(on_cable, ("Den", "192.168.5.1", "lobby"))
    lan.ip(1, "addr flush dev eth1", "addr add 192.168.5.7/24 dev eth1")
    shows(on_cable, ("Den", "192.168.5.7", "lobby"))

    shows(watch(programs, lan.host(4)), ("Den", "10.77.0.1", "lobby"))
    sent, a_record_length = capture.read_bytes(), b"\0\4"
    assert a_record_length + bytes([10, 77, 0, 1]) in sent
    for other in ([10, 5, 0, 1], [192, 168, 5, 1], [192, 168, 5, 7]):
        assert a_record_length + bytes(other) not in sent


@pytest.mark.parametrize("kind", ["cni", "odd"])
def test_the_doctor_hears_the_real_network(lan, programs, kind):
    add_containers(lan, 2, kind)
    serve(programs, lan.host(1), "Den")
    doctor = programs.start("doctor", on=lan.host(2))
    assert doctor.wait() == 0
    assert "This machine is 10.77.0.2 (br0)" in doctor.stdout
    assert "mDNS arrives from this machine and 10.77.0.1." in doctor.stdout
    assert "answering: “Den” at 10.77.0.1:56531." in doctor.stdout


def test_the_doctor_finds_mdns_blocked_on_the_real_adapter_alone(lan, programs):
    add_containers(lan, 2)
    chain = 'chain wall {\ntype filter hook input priority 0;\niifname "br0" udp dport 5353 drop\n}'
    rules = f"table inet wall {{\n{chain}\n}}\n"
    subprocess.run([*lan.host(2), "nft", "-f", "-"], input=rules.encode(), check=True)
    doctor = programs.start("doctor", on=lan.host(2))
    assert doctor.wait() == 1
    assert "problem Multicast: This machine can't hear its own" in doctor.stdout


@pytest.mark.parametrize("kind", ["cni", "odd"])
def test_a_guest_on_many_networks_takes_over_and_another_follows(lan, programs, kind):
    for number in (2, 3):
        add_containers(lan, number, kind)
    server, bots = gather(lan, programs, 3)
    server.process.terminate()
    for number in (3, 4):
        hosted_by(2, [bots[number]])
        assert len(bots[number].events("joined")) == 2
    listing = watch(programs, lan.host(9))
    (row,) = until(lambda: (listing.values() or [[]])[-1])
    assert (row["address"], row["players"]) == ("10.77.0.2", 3)


def test_a_host_with_one_bridge_tells_every_asker_its_real_address(lan, programs):
    """With so few sockets Linux takes a short cut, and picks one by the asker's address."""
    add_docker(lan, 1)
    serve(programs, lan.host(1), "Den")
    for number in range(2, 8):
        listing = watch(programs, lan.host(number))
        shows(listing, ("Den", "10.77.0.1", "lobby"))
        assert {row["address"] for rows in listing.values() for row in rows} == {"10.77.0.1"}
        listing.kill()
