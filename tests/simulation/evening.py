"""One seed's evening: a random room, random mishaps, and the checks after each has healed."""

from collections import Counter
from itertools import pairwise

from lanparty.games import GAMES
from lanparty.protocol.messages import Kick, Lock, Play, Ready, Say, SetOption
from tests.simulation.world import World

GRAIN_S = 0.1
HEALED_WITHIN_S = 20
MISHAPS = 4
APART = "The points that were played apart don't count."


class Evening:
    def __init__(self, seed):
        self.world = World(seed, GRAIN_S)
        self.rng = self.world.rng
        self.tally = Counter()
        self._whispers = {}  # by text: the laptops that may show it
        self._owners = {}  # by member id: the laptop that it was given to
        self._apart = []  # the sides of a split, of which all but one may lose points

    def play(self):
        with self.world as world:
            self._gather()
            for _ in range(MISHAPS):
                self._amuse()
                if len(world.present) < 2:
                    self._arrive()
                self._settle()
                self._suffer()

    @property
    def _host(self):
        return self.world.hosts[0]

    def _anyone(self):
        """The host half of the time."""
        return self.rng.choice([self._host, self.rng.choice(self.world.present)])

    def _do(self, what, laptop=None):
        self.world.tell(f"--- {what} {laptop or ''}")
        self.tally[what] += 1

    # Ordinary life

    def _gather(self):
        rng, world = self.rng, self.world
        world.multicast_loss = rng.choice((0, 0, 0.5, 1))
        game = rng.choice(list(GAMES))
        options = {
            "pong": {"points": rng.choice((1, 2, 10))},
            "quadpong": {"seconds": rng.choice((1, 4, 90))},
            "reddot": {"seconds": 20, "rounds": rng.choice((1, 3))},
        }[game]
        dedicated = rng.random() < 0.25
        host = world.open(game, dedicated, **options)
        self._server = host if dedicated else None
        for _ in range(rng.choice((1, 2, 2, 3, 3, 4))):
            self._arrive()
        self._settle()
        if rng.random() < 0.8:
            for laptop in world.present:
                laptop.send(Play())
            world.run(rng.uniform(0.5, 5))

    def _arrive(self):
        """Names repeat, and any laptop's address leads to the room."""
        rng, newcomer = self.rng, self.world.laptop(self.rng.choice(("Ada", "Bo")))
        code, way_in = self._host.hosted.state.code, self._host
        if not self.world.disunity():
            way_in = self._anyone()
        newcomer.join(way_in, code, **rng.choice(({}, {}, {}, {}, {"auto": True}, {"watch": True})))
        return newcomer

    def _amuse(self):
        rng, state = self.rng, self._host.hosted.state
        players = [laptop for laptop in self.world.present if laptop.id]
        owner = next((laptop for laptop in players if laptop.id == state.owner), None)
        if owner is None:
            return
        someone = rng.choice(players)
        action = rng.choice(("lock", "kick", "guest", "join", "option", "again", "again"))
        self._do(action, someone)
        if action == "lock":
            owner.send(Lock(state.code is None))
        elif action == "kick" and someone not in (owner, self._host):
            owner.send(Kick(someone.id))
            self.world.until(lambda: someone.view.ending, 1)
            assert someone.view.ending.cause == "kicked"
        elif action == "guest":
            someone.do(someone.party.add_guest, 1, "Guest")
        elif action == "join":
            self._arrive()
        elif action == "option":
            someone.send(SetOption(GAMES[state.game].options[0].key, 25))
        elif action == "again":
            for laptop in players:
                laptop.send(Ready(True))
        self.world.run(0.1)

    def _whisper(self):
        """To ids as the speaker's own screen shows them, at any moment."""
        players = [laptop for laptop in self.world.present if laptop.id and not laptop.loop.frozen]
        if players:
            speaker, hearer = self.rng.choice(players), self.rng.choice(players)
            to = self.rng.choice(list(hearer.view.players.values()))
            if speaker.room.member(to):
                text = f"secret {len(self._whispers)}"
                self._whispers[text] = {speaker, hearer}
                speaker.send(Say(text, (to,)))

    def _pass(self, seconds):
        self.world.run(seconds / 2)
        self._whisper()
        self.world.run(seconds / 2)

    def _settle(self):
        """Until all are together, and no request is still held up on its way."""
        world = self.world
        world.unite(HEALED_WITHIN_S)
        peers = [laptop.party.stay.peer for laptop in world.present if laptop.id]
        if any(peer.connection._transport.retransmitting for peer in peers):
            world.run(0.5)
            self._settle()

    # Mishaps. Each returns the laptops of which one must host afterwards, if it demands that.

    def _end(self, laptop):
        how = self.rng.choice(("quit", "crash", "vanish"))
        self._do(how, laptop)
        getattr(laptop, how)()

    def _departure(self):
        self._end(self._anyone())

    def _double_departure(self):
        host, *others = sorted(self.world.present, key=lambda m: (not m.hosted, m.id or 0))
        self._end(host)
        if len(others) > 1:
            self.world.run(self.rng.choice((0, 0, 0.02, 0.1, 0.5, 3.4)))
            self._end(others[0])

    def _stall(self):
        host, laptop = self._host, self._anyone()
        self._do("stall", laptop)
        laptop.online = False
        self._pass(self.rng.uniform(0.1, 1))
        laptop.online = True
        return [host]

    def _departure_in_a_stall(self):
        host = self._host
        laptop = self.rng.choice([laptop for laptop in self.world.present if laptop is not host])
        self._do("stall", laptop)
        laptop.online = False
        self.world.run(self.rng.uniform(0, 0.5))
        self._end(host)
        self._pass(self.rng.uniform(0, 0.5))
        laptop.online = True

    def _outage(self):
        rng, host, laptop = self.rng, self._host, self._anyone()
        how = rng.choice(("out of range", "no Wi-Fi", "sleep", "freeze", "new address"))
        self._do(how, laptop)
        if laptop is host:
            self._apart = [[host], [other for other in self.world.present if other is not host]]
        address = laptop.address
        if how == "out of range":
            laptop.online = False
        elif how == "sleep":
            laptop.sleep(clock_stops=rng.random() < 0.5)
        elif how == "freeze":
            laptop.loop.freeze()
        else:
            laptop.address = None
        self._pass(rng.uniform(1, 5) if rng.random() < 0.97 else rng.uniform(5, 30))
        self._left_behind = laptop is host and not self.world.disunity(self._apart[1])
        laptop.address = address
        if how == "new address":
            laptop.move()
        laptop.wake()
        if laptop is not host:
            return [host]
        return None if len(self._apart[1]) < 2 or not self._left_behind else self._apart[1]

    def _split(self):
        laptops = self.rng.sample(self.world.present, len(self.world.present))
        cut = self.rng.randrange(1, len(laptops))
        self._apart = [laptops[:cut], laptops[cut:]]
        self._do("split", self._apart)
        for laptop in laptops[:cut]:
            laptop.side = 1
        self._pass(self.rng.uniform(2, 8))
        if self.rng.random() < 0.3 and not self.world.disunity(
            side := self.rng.choice(self._apart)
        ):
            newcomer = self.world.laptop("Late")
            newcomer.side = side[0].side
            self._do("join a side", newcomer)
            side.append(
                newcomer.join(side[0], (side[0].room and side[0].room.code) or self._before.code)
            )
            self.world.run(0.5)
            self._whisper()
        for laptop in self.world.machines:
            laptop.side = 0

    def _storm(self):
        """Mishaps on top of each other, after which any laptop may be on a losing side."""
        rng, world = self.rng, self.world
        self._do("storm")
        for _ in range(rng.randint(3, 7)):
            laptop = rng.choice(rng.choice((world.hosts or world.present, world.present)))
            how = rng.choice(("end", "side", "side", "sleep", "freeze", "move", "mend", "mend"))
            self.world.tell(f"--- {how} {laptop}")
            if how == "end" and len(world.present) > 2 and not laptop.loop.frozen:
                self._end(laptop)
            elif how == "side":
                laptop.side = rng.randrange(3)
            elif how == "sleep" and not laptop.loop.frozen:
                laptop.sleep(clock_stops=rng.random() < 0.5)
            elif how == "freeze" and not laptop.loop.frozen:
                laptop.loop.freeze()
            elif (
                how == "move" and world.multicast_loss < 1
            ):  # or two could lose each other for good
                laptop.move()
            elif how == "mend":
                self._mend(rng.choice(world.present))
            self._pass(rng.choice((0.05, 0.5, 2, 4)))
        for laptop in world.present:
            self._mend(laptop)
        self._stormy = True

    def _mend(self, laptop):
        laptop.side = 0
        laptop.wake()

    def _suffer(self):
        world, self._apart, self._stormy = self.world, [], False
        self._before = before = self._host.hosted.state
        ids = {laptop: dict(laptop.view.players) for laptop in world.present}
        self._check_ids()
        self._check_whispers()
        for laptop in world.present:
            laptop.start_watching()
        self._whisper()
        self.tally[f"in {before.game}"] += 1
        self.tally[f"in phase {before.phase}"] += 1
        mishap = self.rng.choice(
            (
                *(self._departure, self._departure, self._double_departure, self._stall),
                *(self._departure_in_a_stall, self._outage, self._outage, self._split),
                self._storm,
            )
        )
        may_host = mishap()
        stayers = [laptop for laptop in ids if laptop.running]
        world.run(0.2)
        world.unite(HEALED_WITHIN_S, stayers + [m for m in world.present if m not in stayers])
        self._whisper()
        world.run(0.2)
        self._settle()

        host = self._host
        assert may_host is None or host in may_host, f"{host} took the room from {may_host}"
        self._check_ids()
        self._check_carried_over(before, host.hosted.state, {m: ids[m] for m in stayers})
        for laptop in stayers:
            lost_a_split = any(laptop in side and host not in side for side in self._apart)
            self._check_points(laptop, lost_a_split)
        self._check_whispers()

    # Checks

    def _check_ids(self):
        state = self._host.hosted.state
        seats = [member.seat for member in state.members if member.seat is not None]
        assert len(set(seats)) == len(seats), "two members have one seat"
        for laptop in self.world.present:
            for slot, member_id in laptop.view.players.items():
                owner = self._owners.setdefault(member_id, (laptop, slot))
                assert owner == (laptop, slot), f"#{member_id} went to {owner} and to {laptop}"

    def _check_carried_over(self, before, after, ids):
        emptied = list(ids) == [self._server]  # and then the room unlocks itself
        for field in (
            "room",
            "name",
            "game",
            "options",
            "bans",
            "secret",
            *["code"] * (not emptied),
        ):
            assert getattr(after, field) == getattr(before, field), f"the {field} changed"
        same_round = (before.match, before.phase) == (after.match, after.phase)
        for laptop, players in ids.items():
            for slot, member_id in players.items():
                now = laptop.view.players[slot]
                assert now == member_id, f"{laptop} was #{member_id}, and is #{now}"
                seat = before.member(member_id).seat
                may_time_out = before.queue and before.phase == "lobby"
                if same_round and seat is not None and before.phase != "over" and not may_time_out:
                    assert after.member(member_id).seat == seat, f"{laptop} lost its seat"
        for row in before.standings:
            if row.id in self._owners:
                # The row of someone who has gone may pass to a namesake.
                heirs = [now for now in after.standings if now.name == row.name]
                rows = [now for now in heirs if now.id == row.id or not after.member(row.id)]
                kept = any(now.wins >= row.wins and now.played >= row.played for now in rows)
                assert kept, f"lost {row}"

    def _check_points(self, laptop, lost_a_split):
        state, shown = self._host.hosted.state, laptop.shown
        lost = [
            (earlier, later)
            for earlier, later in pairwise(shown)
            if earlier.match == later.match
            and (
                later.age < earlier.age
                if state.game == "reddot"  # where a score may fall
                else any(a > b for a, b in zip(earlier.scores, later.scores, strict=True))
            )
        ]
        finished = set().union(*(other.finished for other in self.world.machines))
        if state.standings != self._before.standings:
            finished.add(self._before.match)  # perhaps on a server, with nobody watching
        players = {m.id for m in self._before.seated().values()}
        if not any(players & set(other.view.players.values()) for other in self.world.present):
            finished.add(self._before.match)  # bots alone don't keep the queue waiting
        if shown and any(shown[-1].scores) and shown[-1].match not in {state.match, *finished}:
            lost.append((shown[-1], "a match that never ended"))
        self.tally["scores shown"] += len(shown)
        if lost and not self._stormy:
            assert lost_a_split, f"{laptop} lost points: {lost}"
            assert APART in laptop.said("news"), f"{laptop} wasn't told"
            self.tally["points dropped after a split"] += 1

    def _check_whispers(self):
        for laptop in self.world.machines:
            assert not laptop.said("chat"), "a whisper went to all"
            for text in laptop.said("whisper"):
                assert laptop in self._whispers[text], f"{laptop} overheard {text}"
