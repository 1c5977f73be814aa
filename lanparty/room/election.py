"""Who hosts next, and which of two hosts yields."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from lanparty.protocol.messages import Info, RoomState, Standby

Loss = Literal["gone", "silent"]
"""A host that is "gone" is known to have quit. A "silent" one may be fine, and we cut off."""

PATIENCE_S = 4.0
"""How long a peer waits for one ahead in line that is alive, but doesn't take over."""
RECENTLY_HEARD_S = 1.5
"""A peer that was silent for longer doesn't add to its host's strength."""
CALL_BACK_S = 3.0
"""By when a host that we have reached has reached us too, if it can."""
ID_GAP = 10


@dataclass(frozen=True)
class Candidate:
    """A machine that might host the room, and what it last said."""

    answer: Info | Standby | None
    pending: bool
    """It hasn't had the time to answer."""
    in_line: bool = False
    ahead: bool = False
    """It is the old host, or before us in line."""


def strength(host: Info) -> tuple[int, ...]:
    if host.alone:
        return (0, host.revision, host.epoch, -host.host)
    return (1, host.peers, host.epoch, -host.host, host.revision)


def _has_kicked(host: Info, other: Info) -> bool:
    return other.host in host.kicked


def _was_only_out_of_reach(host: Info, other: Info) -> bool:
    return other.wary and host.epoch < other.epoch and not host.alone


def outranks(host: Info, other: Info) -> bool:
    """Of two hosts of one room, just one outranks the other."""
    for claim in (_has_kicked, _was_only_out_of_reach):
        if claim(host, other) != claim(other, host):
            return claim(host, other)
    return strength(host) > strength(other)


def yields(own: Info, rival: Info, outranked_for_s: float) -> bool:
    """A host that slept wakes with its clock where it was, and counts peers that are long gone."""
    may_have_slept = rival.epoch < own.epoch and not (own.alone or own.wary)
    proven = outranked_for_s > RECENTLY_HEARD_S or not may_have_slept
    return proven and outranks(rival, own)


def gives_way(room: RoomState, rival: Info, heard_for_s: float) -> bool:
    """For a new host that nobody has reached. A rival that can't reach it will never yield.

    A member who was with us until the take-over would have called before it began to host.
    """
    member = room.member(rival.host)
    if member is None or (room.code and not rival.locked):
        return False  # its room is too far behind ours
    return heard_for_s > CALL_BACK_S or not member.away


def is_seeking(answer: Info | Standby | None) -> bool:
    """Whether that machine has lost its host too, and may begin to host at any moment."""
    return isinstance(answer, Standby) and answer.host is None


def choose(candidates: Sequence[Candidate], waited_s: float) -> int | Literal["wait", "promote"]:
    """The index of the host to follow, or what else to do."""
    hosts = {
        index: candidate.answer
        for index, candidate in enumerate(candidates)
        # One that is alone and out of our line dropped out earlier, and knows less than we do.
        if isinstance(candidate.answer, Info) and (candidate.in_line or not candidate.answer.alone)
    }
    if hosts:
        return max(hosts, key=lambda index: strength(hosts[index]))
    # One behind us may have given up on us already and host the rest, but not if one still seeks.
    fresh = any(is_seeking(c.answer) for c in candidates)
    undecided = any(
        (c.pending or isinstance(c.answer, Standby)) if c.ahead else (c.pending and not fresh)
        for c in candidates
    )
    return "wait" if undecided and waited_s < PATIENCE_S else "promote"


def inherit(state: RoomState, heir: int) -> RoomState:
    """The room as its new host begins it."""
    line = [successor.id for successor in state.successors]
    place = line.index(heir) if heir in line else len(line)
    return replace(
        state,
        host=heir,
        epoch=(state.epoch + 1) % 2**32,
        # The old host, or another heir, may have given out ids that we never heard of.
        next_id=state.next_id + ID_GAP * (place + 1),
        members=tuple(replace(member, deadline=None) for member in state.members),
        successors=tuple(s for s in state.successors if state.member(s.id)),
    )


def proof(host: Info, secret: str, challenge: str) -> str:
    """Shows that a host has been a member, so that no stranger can claim the room."""
    claim = " ".join(map(str, (challenge, host.room, host.wary, host.kicked, *strength(host))))
    return hmac.new(secret.encode(), claim.encode(), "sha256").hexdigest()[:32]
