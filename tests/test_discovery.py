"""What the mDNS listener keeps. tests/lan has the tests over real multicast."""

from ipaddress import IPv4Interface

from zeroconf import ServiceInfo

from lanparty.discovery import MAX_ANNOUNCEMENTS, SERVICE, Discovery
from lanparty.net.machine import LOOPBACK, Network


def test_a_flood_of_records_is_bounded_and_pushes_out_no_room_that_answers():
    discovery = Discovery(Network(LOOPBACK))
    names = [f"{number}.{SERVICE}" for number in range(2 * MAX_ANNOUNCEMENTS)]
    discovery.confirmed = {names[0]}
    for name in names:
        discovery._note(ServiceInfo(SERVICE, name, port=1, parsed_addresses=[LOOPBACK]), LOOPBACK)
    assert list(discovery.heard) == [names[0], *names[1 - MAX_ANNOUNCEMENTS :]]


def test_a_room_on_this_machine_is_kept_once_at_our_likeliest_address(monkeypatch):
    ours = ["192.168.1.5", "172.17.0.1", "10.88.0.1"]
    found = [("eth", IPv4Interface(f"{address}/24")) for address in ours]
    monkeypatch.setattr("lanparty.net.machine.adapters", lambda: found)
    network = Network()
    network.refresh()
    discovery = Discovery(network)

    def hear(instance, address, heard_on):
        fields = {"port": 1, "properties": {"room": "r"}, "parsed_addresses": [address]}
        discovery._note(ServiceInfo(SERVICE, f"{instance}.{SERVICE}", **fields), heard_on)

    hear("rival", "192.168.1.6", ours[0])
    for number in (1, 0, 2):
        hear(number, ours[number], ours[number])
    kept = [room.endpoint.addresses for room in discovery.heard.values()]
    assert kept == [("192.168.1.6",), ("192.168.1.5",)]
