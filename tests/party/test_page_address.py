from ipaddress import IPv4Interface

import pytest

from lanparty.net import machine
from lanparty.net.address import Address
from lanparty.party.page_address import page_address
from lanparty.party.party import View
from lanparty.protocol.messages import RoomState

ROOM = RoomState("room", "pong", "lobby", {"points": 10}, ())
VPN, CABLE = ("tun0", IPv4Interface("10.8.0.2/24")), ("eth0", IPv4Interface("169.254.3.4/16"))


@pytest.mark.parametrize(
    ("adapters", "interface", "named"),
    [
        ([VPN, CABLE], None, "169.254.3.4"),
        ([VPN], None, "127.0.0.1"),
        ([VPN], "10.8.0.2", "10.8.0.2"),
    ],
)
def test_a_vpn_is_named_only_if_the_player_chose_it(monkeypatch, adapters, interface, named):
    monkeypatch.setattr(machine, "adapters", lambda: adapters)
    network = machine.Network(interface)
    network.refresh()
    view = View("room", room=ROOM, hosting=True, host_address=Address("10.8.0.2", 5))
    assert page_address(view, network) == Address(named, 5)


@pytest.mark.parametrize("server", ["multipong", "reddot"])
def test_an_original_server_has_no_page(server):
    view = View("room", room=ROOM, server=server, host_address=Address("10.0.0.2"))
    assert page_address(view, machine.Network()) is None
