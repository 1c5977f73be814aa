"""Joining, coming back, talk, and the owner's powers."""

from random import Random

import pytest

from lanparty.host import CALLER_S, MAX_CALLERS
from lanparty.protocol import framing
from lanparty.protocol.messages import (
    AskInfo,
    Bye,
    Chat,
    Close,
    Disconnect,
    Info,
    Join,
    Kick,
    Left,
    Lock,
    Mood,
    Note,
    Pardon,
    Ping,
    Rename,
    RoomState,
    Say,
    SetBot,
    SwitchGame,
    Welcome,
)
from lanparty.protocol.values import MAX_MEMBERS, VERSION, Endpoint
from lanparty.room.audience import Link
from lanparty.room.room import SEAT_HELD_S, Room


class Den:
    def __init__(self):
        self.room = Room.open("Den", "reddot", Random(1), lambda line: None)
        self.now = 0.0
        self.callers = []

    def call(self, address=None):
        self.callers.append(Caller(self, address or f"10.0.0.{len(self.callers) + 1}"))
        return self.callers[-1]

    def join(self, name="Ada", address=None, **fields):
        return self.call(address).send(Join(VERSION, name, **fields))

    def wait(self, seconds):
        self.now += seconds
        self.room.pump(self.now)
        for links, message in self.room.drain():
            for caller in self.callers:
                if caller.link in links:
                    caller.inbox.append(message)


class Caller:
    def __init__(self, den, address):
        self.link, self.inbox, self._den = Link(address), [], den

    def send(self, message):
        self._den.room.receive(self.link, message, self._den.now)
        self._den.wait(0.2)
        return self

    def drop(self):
        self._den.room.lose(self.link, self._den.now)
        self._den.wait(0.2)

    def got(self, kind):
        return [message for message in self.inbox if isinstance(message, kind)]

    @property
    def id(self):
        return self.got(Welcome)[0].id

    @property
    def token(self):
        return self.got(Welcome)[0].token

    @property
    def room(self):
        return self.got(RoomState)[-1]

    @property
    def ending(self):
        return next((farewell.cause for farewell in self.got(Disconnect)), None)


@pytest.fixture
def den():
    return Den()


# Joining


def test_a_newcomer_gets_an_id_then_the_room_and_the_first_free_seat(den):
    ada, bo, watcher = den.join(), den.join("Bo"), den.join("Cy", watch=True)
    assert [type(message) for message in bo.inbox[:2]] == [Welcome, RoomState]
    assert [(m.id, m.seat) for m in ada.room.members] == [(1, 0), (2, 1), (watcher.id, None)]


def test_an_id_is_never_given_out_twice(den):
    den.join().send(Bye())
    assert den.join().id == 2


@pytest.mark.parametrize(
    ("typed", "shown"), [("", "Player 1"), ("\x1b\n ", "Player 1"), ("é" * 99, "é" * 24)]
)
def test_a_name_is_cleaned_and_never_empty(den, typed, shown):
    assert den.join(typed).room.members[0].name == shown


def test_a_full_room_refuses_newcomers_but_not_those_who_come_back(den):
    members = [den.join() for _ in range(MAX_MEMBERS)]
    members[5].drop()
    assert den.join().ending == "full"
    assert den.join(token=members[5].token).id == members[5].id


def test_a_stranger_may_ask_for_info_and_nothing_else(den):
    ada, stranger = den.join(), den.call().send(AskInfo())
    assert (stranger.got(Info)[0].players, stranger.ending) == (1, None)
    assert stranger.send(Say("psst")).ending == "invalid"
    assert not ada.got(Chat) and not stranger.got(RoomState)


def test_a_join_meant_for_another_room_is_turned_away(den):
    assert den.join(room="another").ending == "elsewhere"


def test_only_laptops_with_a_standby_port_are_in_line_in_the_order_they_came(den):
    standby = Endpoint(("192.168.1.9",), 4000)
    ada = den.join(standby=standby)
    den.join()
    den.join(standby=standby, sponsor=ada.token)
    den.join(standby=standby, transient=True)
    den.join(standby=standby)
    assert [(s.id, s.at.addresses) for s in ada.room.successors] == [
        (1, ("10.0.0.1", "192.168.1.9")),
        (5, ("10.0.0.5", "192.168.1.9")),
    ]


def test_only_the_last_few_who_looked_for_a_host_are_remembered(den):
    for _ in range(20):
        den.call().send(AskInfo("challenge"))
    den.call().send(AskInfo())
    assert list(den.room.whereabouts.callers) == [
        f"10.0.0.{21 - n}" for n in range(MAX_CALLERS, 0, -1)
    ]
    den.wait(CALLER_S)
    assert not den.room.whereabouts.callers


# Coming back


def test_a_token_brings_back_id_seat_and_status_from_any_address_past_the_lock(den):
    ada, bo = den.join(), den.join("Bo").send(Mood("brb"))
    ada.send(Lock(True))
    bo.drop()
    assert ada.got(Left) == [Left(2, "lost the connection")]
    den.wait(SEAT_HELD_S - 1)
    me = den.join("Other", token=bo.token).room.member(2)
    assert (me.name, me.seat, me.status, me.away) == ("Bo", 1, "brb", False)


def test_a_member_who_comes_back_gets_the_full_time_to_answer(den):
    ada, bo = den.join(), den.join("Bo")
    ada.send(SwitchGame("pong"))
    bo.drop()
    den.join("Cy")
    bo = den.join(token=bo.token)
    for _ in range(30):
        den.wait(1)
    assert bo.room.member(2).seat == 1


def test_a_place_is_held_for_a_minute(den):
    ada, bo = den.join(), den.join("Bo")
    bo.drop()
    den.wait(SEAT_HELD_S)
    assert ada.room.member(2) is None
    assert den.join(token=bo.token).id == 3


def test_a_token_is_spent_once_its_successor_is_known_to_have_arrived(den):
    first = den.join()
    second = den.join(token=first.token)
    third = den.join(token=first.token).send(Ping(1))
    assert (first.ending, second.ending, third.id) == ("replaced", "replaced", 1)
    assert [den.join(token=old.token).id for old in (first, second)] == [2, 3]
    assert third.ending is None


def test_nothing_that_a_member_is_sent_takes_anothers_place(den):
    ada, eve = den.join(), den.join("Eve")
    assert ada.token.encode() not in b"".join(map(framing.encode, eve.inbox))
    for word in (*eve.room.member(ada.id).hashes, eve.room.secret, eve.room.room, ""):
        assert den.join(token=word, older=(word,)).id != ada.id
    assert ada.ending is None


def test_a_laptops_guests_pass_the_lock_and_leave_with_it(den):
    ada, bo = den.join(), den.join("Bo")
    ada.send(Lock(True))
    guest = den.join("Guest", sponsor=bo.token)
    assert guest.room.member(guest.id).guest_of == bo.id
    assert den.join(sponsor="guessed").ending == "locked"
    bo.send(Bye())
    assert [member.id for member in ada.room.members] == [1]


# Talk


def test_chat_reaches_everyone_as_typed_with_the_true_sender(den):
    members, text = [den.join(), den.join(), den.join(watch=True)], "{0} %s <b>こんにちは"
    members[1].send(Say(text))
    assert [member.got(Chat) for member in members] == [[Chat(2, text)]] * 3


def test_a_whisper_reaches_only_the_ids_named_though_all_share_one_name(den):
    members = [den.join("Ada") for _ in range(4)]
    members[0].send(Say("psst", (3, 4, 3)))
    whisper = [Chat(1, "psst", (3, 4))]
    assert [member.got(Chat) for member in members] == [whisper, [], whisper, whisper]


@pytest.mark.parametrize(("to", "missed"), [((), "anyone"), ((9,), "#9"), ((2,), "#2")])
def test_a_whisper_to_nobody_who_is_here_goes_nowhere_and_says_so(den, to, missed):
    ada, away, other = den.join(), den.join(), den.join()
    away.drop()
    ada.send(Say("psst", to))
    assert missed in ada.got(Note)[0].text
    assert not other.got(Chat) and not den.join(token=away.token).got(Chat)


def test_a_status_shows_to_all_without_control_characters(den):
    ada, bo = den.join(), den.join()
    bo.send(Mood("get\x1bting chips"))
    assert ada.room.member(2).status == "getting chips"


# The owner


@pytest.mark.parametrize(
    "power", [Kick(1), Lock(True), Pardon(), Close(), SwitchGame("pong"), SetBot(5, "easy")]
)
def test_the_owners_powers_are_nobody_elses(den, power):
    den.join()
    bo = den.join("Bo")
    before = den.room.state
    assert bo.send(power).got(Note) == [Note("Only the room's owner can do that.")]
    assert den.room.state == before


def test_under_a_server_the_longest_present_person_owns_the_room(den):
    program, ada, bo = den.join(auto=True), den.join(), den.join("Bo")
    assert program.room.owner == ada.id
    ada.drop()
    assert program.room.owner == bo.id
    bo.send(Bye())
    assert program.room.owner == program.id


def test_the_hosting_player_owns_the_room_and_cannot_be_kicked(den):
    token = den.room.reserve_host("Host")
    early, host = den.join(), den.join(token=token)
    assert early.room.owner == host.id
    assert host.send(Kick(host.id)).got(Note) and host.ending is None


def test_a_kicked_player_stays_out_until_pardoned(den):
    ada, pest = den.join(), den.join("Pest")
    ada.send(Kick(pest.id))
    assert (pest.ending, ada.got(Left)) == ("kicked", [Left(2, "was removed")])
    for credentials in ({}, {"token": pest.token}, {"sponsor": pest.token}):
        assert den.join("Saint", pest.link.address, **credentials).ending == "kicked"
    ada.send(Pardon())
    assert den.join("Pest", pest.link.address, token=pest.token).id == 3


def test_a_kicked_guest_is_not_brought_straight_back_by_its_laptop(den):
    ada, bo = den.join(), den.join("Bo")
    guest = den.join("Pest", bo.link.address, sponsor=bo.token)
    ada.send(Kick(guest.id))
    assert den.join("Pest", bo.link.address, sponsor=bo.token).ending == "kicked"
    assert den.join("Bo", bo.link.address, token=bo.token).id == bo.id


def test_kicking_ones_own_guest_bans_nobody(den):
    ada = den.join()
    ada.send(Kick(den.join("Guest", ada.link.address, sponsor=ada.token).id))
    assert (len(ada.room.members), ada.room.bans) == (1, ())


def test_a_locked_room_shows_members_the_code_and_strangers_only_that_it_is_locked(den):
    code = den.join().send(Lock(True)).room.code
    (info,) = den.call().send(AskInfo()).inbox
    assert info.locked and code.encode() not in framing.encode(info)
    assert [den.join(code=c).ending for c in (None, "1111", code)] == ["locked", "locked", None]


def test_an_empty_room_unlocks_itself(den):
    den.join().send(Lock(True)).send(Bye())
    assert den.join().ending is None


def test_a_member_takes_a_new_name_which_is_cleaned(den):
    ada = den.join("Ada")
    for typed, name in ((" Gra\x1bce ", "Grace"), ("", "Grace"), ("x" * 99, "x" * 24)):
        assert ada.send(Rename(typed)).room.member(ada.id).name == name


def test_one_address_cannot_fill_the_room_with_members_who_are_away(den):
    ada, bo = den.join("Ada"), den.join("Bo")
    den.room.lose(bo.link, den.now)
    for _ in range(2 * MAX_MEMBERS):
        den.room.lose(den.join("Ghost", "10.0.0.66").link, den.now)
    assert den.join("Cy").ending is None
    assert ada.room.member(bo.id).away
