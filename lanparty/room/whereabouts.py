"""Where a room's members are, and where another host of the room might be."""

from collections.abc import Collection

from lanparty.protocol.messages import MAX_ADDRESSES, MAX_SUCCESSORS, Endpoint, RoomState, Successor

MAX_CALLERS = 4
CALLER_S = 5.0


class Whereabouts:
    def __init__(self, state: RoomState) -> None:
        self.addresses = {s.id: address for s in state.successors for address in s.at.addresses[:1]}
        """By member id."""
        self.callers: dict[str, float] = {}
        """Addresses that looked for this room's host, and when. Each may host it too."""
        self.reached = True
        """False after a take-over, until another machine gets through to us."""
        self._standbys = {successor.id: successor.at for successor in state.successors}
        self._strays: dict[int, Endpoint] = {}  # the standby ports of members who vanished

    def called(self, address: str, now: float) -> None:
        self.callers = dict([*self.callers.items(), (address, now)][-MAX_CALLERS:])
        self.reached = True

    def forget_old_calls(self, now: float) -> None:
        self.callers = {caller: at for caller, at in self.callers.items() if now - at < CALLER_S}

    def joined(self, member_id: int, address: str, standby: Endpoint | None) -> None:
        self.left(member_id)
        self._strays.pop(member_id, None)
        self.callers.pop(address, None)
        self.addresses[member_id] = address
        if standby:
            seen = () if address.startswith("127.") else (address,)
            addresses = tuple(dict.fromkeys((*seen, *standby.addresses)))[:MAX_ADDRESSES]
            self._standbys[member_id] = Endpoint(addresses, standby.port)

    def vanished(self, member_id: int) -> None:
        if standby := self._standbys.pop(member_id, None):
            self._strays = dict([*self._strays.items(), (member_id, standby)][-MAX_SUCCESSORS:])

    def left(self, member_id: int) -> None:
        self._standbys.pop(member_id, None)
        self.addresses.pop(member_id, None)

    def strays(self, awaited: Collection[int]) -> list[Endpoint]:
        return [*(at for i, at in self._standbys.items() if i in awaited), *self._strays.values()]

    def successors(self, host: int) -> tuple[Successor, ...]:
        heirs = sorted(self._standbys.keys() - {host})[:MAX_SUCCESSORS]
        return tuple(Successor(heir, self._standbys[heir]) for heir in heirs)
