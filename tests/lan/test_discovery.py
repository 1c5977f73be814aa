"""Real mDNS between real processes, on a network that changes and misbehaves."""

import re
import subprocess

import pytest

from tests.support.needs import need
from tests.support.waiting import until

MDNS = "udp dport 5353"


@pytest.fixture
def serve(lan, programs):
    def start(number, name="Den"):
        return programs.start("serve", "--game", "pong", "--room", name, on=lan.host(number))

    return start


@pytest.fixture
def browser(lan, programs):
    return lambda number=9: Browser(
        programs.start("list", "--json", "--watch", on=lan.host(number))
    )


class Browser:
    def __init__(self, program):
        self.program = program

    @property
    def rows(self):
        assert self.program.process.poll() is None
        return (self.program.values() or [[]])[-1]

    def shows(self, *expected, fields=("address", "port")):
        def matches():
            return sorted(tuple(row[f] for f in fields) for row in self.rows) == sorted(expected)

        until(matches, f"the rows {expected}")


def test_rooms_of_one_name_or_one_machine_are_rows_of_their_own_until_they_end(serve, browser):
    listing, first, elsewhere = browser(), serve(1), serve(2)
    first.port()
    second, beside_them = serve(1), browser(1)
    rows = [("10.77.0.1", 56531), ("10.77.0.1", second.port()), ("10.77.0.2", 56531)]
    assert second.port() != 56531
    listing.shows(*rows)
    beside_them.shows(*rows)
    assert {row["name"] for row in listing.rows} == {"Den"}

    second.process.terminate()
    elsewhere.process.kill()
    listing.shows(rows[0])
    first.process.kill()
    first.wait()
    serve(1, "Again")
    listing.shows(("Again", 56531), fields=("name", "port"))


def test_a_room_on_several_addresses_is_one_row_though_a_dead_adapter_comes_first(
    lan, programs, serve, browser, neighbour
):
    for number in (1, 9):
        lan.ip(
            number,
            "link set lan0 down",
            "link set lan0 name wlan0",
            "link set wlan0 up",
            "link add name corp0 index 1000 type veth peer name corp1",
            f"addr add 10.8.0.{number}/24 dev corp0",
            "link set corp0 up",
            "link set corp1 up",
            "route add default dev corp0",
        )
    lan.ip(1, "addr add 10.77.0.101/24 dev wlan0")
    neighbour(lan.host(1), "holders", "silent", 1)
    port, listing = serve(1).port(), browser()
    listing.shows((port, "lobby"), fields=("port", "phase"))
    bot = programs.start("bot", "--json", on=lan.host(9))
    assert until(lambda: bot.events("joined"))[0]["address"].startswith("10.77.0.1")
    listing.shows((1,), fields=("players",))
    assert max(map(len, listing.program.values())) == 1


def test_rooms_are_found_after_an_offline_start_and_a_change_of_network(lan, serve, browser):
    for number in (1, 9):
        lan.ip(number, "addr flush dev lan0")
    listing, server = browser(), serve(1)
    server.port()
    until(listing.program.values, "the empty list")
    for network in ("10.77.0", "192.168.5"):
        for number in (1, 9):
            lan.ip(number, "addr flush dev lan0", f"addr add {network}.{number}/24 dev lan0")
        listing.shows((f"{network}.1", 56531))


def test_rooms_are_found_with_half_of_the_multicast_lost(lan, serve, browser):
    for server in [serve(1), serve(2)]:
        server.port()
    lan.host(9)
    lan.loss(9, 50, MDNS)
    listing = browser()
    until(lambda: len(listing.rows) == 2, "both rooms", patience_s=90)


def test_with_multicast_blocked_join_by_address_works(lan, programs, serve):
    lan.host(1)
    lan.loss(1, 100, MDNS)
    serve(1).port()
    listing = programs.start("list", "--json", on=lan.host(2))
    bot = programs.start("bot", "10.77.0.1", "--json", on=lan.host(2))
    assert until(lambda: bot.events("joined"))[0]["address"] == "10.77.0.1:56531"
    assert (listing.wait(), listing.values()) == (0, [[]])


def test_a_firewalled_room_and_one_of_another_version_are_listed_as_such(
    lan, programs, serve, browser, neighbour
):
    lan.host(1)
    lan.loss(1, 100, "tcp dport 56531")
    server, listing = serve(1), browser()
    neighbour(lan.host(2), "future_room", "10.77.0.2")
    server.port()
    text = programs.start("list", "--watch", on=lan.host(3))
    listing.shows(("Den", "unreachable"), ("Future", "version"), fields=("name", "phase"))
    until(lambda: "You have to update" in text.stdout and "firewall" in text.stdout, "the causes")
    lan.loss(1, 0)
    listing.shows(("Den", "lobby"), ("Future", "version"), fields=("name", "phase"))


def test_odd_records_disturb_neither_a_list_nor_a_host(lan, serve, browser, neighbour):
    listing, early = browser(), serve(1, "Early")
    listing.shows(("Early",), fields=("name",))
    neighbour(lan.host(2), "odd_records", "10.77.0.2")
    until(lambda: any(row["game"] == "chess" for row in listing.rows), "the odd room")
    serve(3, "Late")
    until(lambda: {"Early", "Late"} <= {row["name"] for row in listing.rows}, "the real rooms")
    until(lambda: any(row["address"] == "10.77.0.100" for row in listing.rows), "a dead room")
    for row in listing.rows:
        assert row["name"].isprintable() and len(row["name"]) <= 24
        assert row["address"].startswith("10.77.0.")
    # It logs that it hosts, and where phones join.
    assert (listing.program.stderr, early.stderr.count("\n"), early.process.poll()) == ("", 2, None)


def test_addresses_that_are_not_private_are_neither_probed_nor_let_in(
    lan, programs, serve, browser, neighbour
):
    far, farther = "203.0.113.2", "203.0.113.3"  # reserved for examples, and here on the switch
    lan.ip(2, f"addr add {far}/32 dev lan0")
    lan.ip(3, "addr flush dev lan0", f"addr add {farther}/32 dev lan0")
    for number in (1, 3, 9):
        lan.ip(number, "route add default dev lan0")
    rooms, listing = neighbour(lan.host(2), "near_and_far_rooms", "10.77.0.2", far), browser()
    server = serve(1)
    server.port()
    outsider = programs.start("bot", "10.77.0.1", on=lan.host(3))
    assert outsider.wait() == 1
    assert "only players from its own network" in outsider.stderr
    listing.shows(("10.77.0.1", 56531), ("10.77.0.2", 4000))
    rooms.kill()
    assert set(rooms.stdout.read().splitlines()) == {b"called at 10.77.0.2"}


def test_nothing_sent_names_the_user_or_the_machine(lan, programs, neighbour, tmp_path):
    named = [*lan.host(1), "unshare", "-u", "sh", "-c", 'hostname quillbook && exec "$@"', "sh"]
    user = dict.fromkeys(("USER", "LOGNAME", "USERNAME"), "quillfeather")
    capture = tmp_path / "capture"
    neighbour(lan.switch, "tap", "h1", capture)
    programs.start("serve", "--game", "pong", on=named, env=user).port()
    bots = [programs.start("bot", "--json", on=on, env=user) for on in (named, lan.host(2))]
    until(lambda: all(bot.events("joined") for bot in bots) and b"STAT" in capture.read_bytes())
    sent = capture.read_bytes()
    assert b"_lanparty" in sent and b"ROOM" in sent
    assert b"quill" not in sent.lower()


BUS = """<busconfig><type>system</type><listen>unix:path=/run/dbus/system_bus_socket</listen>
<policy context="default"><allow user="*"/><allow own="*"/>
<allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""
AVAHI = """
mount -t tmpfs tmpfs /run && mkdir /run/dbus
mount --bind passwd /etc/passwd && mount --bind group /etc/group
dbus-daemon --config-file=bus.conf --fork
avahi-daemon -f "$PWD/avahi.conf" --no-drop-root --no-chroot --no-rlimits &
until avahi-browse --resolve --parsable _lanparty._tcp; do sleep 0.1; done
"""


def test_avahi_runs_beside_us_resolves_our_room_and_lends_its_name(
    lan, programs, serve, browser, tmp_path
):
    need("avahi-daemon", "avahi-browse", "dbus-daemon")
    files = {
        "bus.conf": BUS,
        "avahi.conf": "[server]\nhost-name=attic\nuse-ipv6=no\n",
        "passwd": "root:x:0:0::/:/bin/sh\navahi:x:0:0::/:/bin/sh\n",  # the only user here is 0
        "group": "root:x:0:\navahi:x:0:\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    output, private = tmp_path / "avahi.out", ["unshare", "-mpf", "--kill-child"]
    own_bus = ["env", "-u", "DBUS_SYSTEM_BUS_ADDRESS"]
    with output.open("wb") as out:
        command = [*lan.host(1), *private, *own_bus, "sh", "-ec", AVAHI]
        avahi = subprocess.Popen(command, cwd=tmp_path, stdout=out, stderr=out)
    try:
        until(lambda: "startup complete" in output.read_text(), "Avahi")
        serve(1), serve(2, "Loft")
        for address, name in (("10.77.0.1", "Den"), ("10.77.0.2", "Loft")):
            resolved = re.compile(rf'^=;lan0;IPv4;.*;{address};56531;.*"name={name}"', re.M)
            until(lambda: resolved.search(output.read_text()), f"Avahi to resolve {name}")  # noqa: B023
        bot = programs.start("bot", "attic.local", "--json", on=lan.host(3))
        browser(1).shows(("10.77.0.1", 56531), ("10.77.0.2", 56531))
        assert until(lambda: bot.events("joined"))[0]["address"] == "10.77.0.1:56531"
    finally:
        avahi.kill()
        avahi.wait()
        print(output.read_text())
