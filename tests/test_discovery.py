"""What the mDNS listener keeps. tests/lan has the tests over real multicast."""

from zeroconf import ServiceInfo

from lanparty.discovery import MAX_ANNOUNCEMENTS, SERVICE, Discovery
from lanparty.net.machine import LOOPBACK, Network


def test_a_flood_of_records_is_bounded_and_pushes_out_no_room_that_answers():
    discovery = Discovery(Network(LOOPBACK))
    names = [f"{number}.{SERVICE}" for number in range(2 * MAX_ANNOUNCEMENTS)]
    discovery.confirmed = {names[0]}
    for name in names:
        discovery._note(ServiceInfo(SERVICE, name, port=1, parsed_addresses=[LOOPBACK]))
    assert list(discovery.heard) == [names[0], *names[1 - MAX_ANNOUNCEMENTS :]]
