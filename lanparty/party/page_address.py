"""Where a phone finds the room's page."""

from functools import lru_cache

from lanparty.net import machine
from lanparty.net.address import Address
from lanparty.net.machine import LOOPBACK, Network, is_loopback
from lanparty.party.party import View


@lru_cache(maxsize=1)  # looking at the adapters takes milliseconds
def _first_real(addresses: tuple[str, ...]) -> str:
    virtual = {str(at.ip) for name, at in machine.adapters() if machine.is_virtual(name)}
    return next((address for address in addresses if address not in virtual), LOOPBACK)


def own_address(network: Network) -> str:
    """Loopback if there is only a VPN's or a container's, which no phone can reach."""
    return network.interface or _first_real(network.addresses)


def page_address(view: View, network: Network) -> Address | None:
    """None on an original server, which has no page."""
    room, at = view.room, view.host_address
    if room is None or at is None or view.server != "lanparty":
        return None
    if view.hosting:
        return Address(own_address(network), at.port)
    if not is_loopback(at.host):
        return at
    # The host is on this machine, and may listen on only one of its addresses.
    host = room.record.player(room.term.machine)
    if host and host.standby and len(host.standby.addresses) == 1:
        return Address(host.standby.addresses[0], at.port)
    return Address(own_address(network), at.port)
