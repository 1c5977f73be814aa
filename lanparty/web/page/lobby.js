// The Game tab: the lobby, a match's result, and the owner's choice of game.

import { badge, button, el } from "./dom.js";
import { controlsOf, goalOf, nextUp, ordinal, valueName } from "./hints.js";
import { identity, remember } from "./identity.js";
import { colourOf } from "./looks.js";
import { labelOf } from "./talk.js";

/**
 * @import { Child } from "./dom.js"
 * @import { Session } from "./session.js"
 * @import { About, GameOption, Member, Room } from "./wire.js"
 * @typedef {{session: Session, room: Room, game: About, me: Member}} View
 */

const SKILLS = ["easy", "normal", "hard"];
let isChoosing = false;

/** @param {Room} room */
const seated = (room) =>
  room.members.filter(({ seat }) => seat !== null).sort((a, b) => (a.seat ?? 0) - (b.seat ?? 0));

/** The tab's content, and the buttons under it. @param {View} view @returns {[Child[], Child[]]} */
export function playTab(view) {
  const { session, room, me } = view;
  isChoosing &&= room.owner === me.id;
  const choose = (/** @type {boolean} */ on) => () => {
    isChoosing = on;
    session.onChange();
  };
  if (isChoosing) return [games(view, choose(false)), [button("plain", choose(false), "Cancel")]];
  const change = room.owner === me.id && button("plain", choose(true), "Change game");
  const waiting = nextUp(room) && el("p.dim", nextUp(room));
  if (room.phase === "over") return [[...result(view), waiting, change], rematchButtons(view)];
  const content = [card(view, change), ...seats(view), waiting, seatButton(view)];
  return [content, room.phase === "lobby" ? [startButton(view)] : []];
}

/** @param {View} view @param {() => void} done */
function games({ session, room }, done) {
  return session.games.map((game, index) => {
    const title = el("h2", game.title);
    title.style.color = colourOf(index % 16);
    const crowd =
      game.min_seats === game.seats ? `${game.seats}` : `${game.min_seats} to ${game.seats}`;
    const pick = () => {
      session.send("GAME", { game: game.key });
      done();
    };
    return button(
      game.key === room.game ? "card.own" : "card",
      pick,
      title,
      el("p.dim", `${crowd} players. ${goalOf(game, {})}`),
    );
  });
}

/** @param {View} view @param {Child} change */
function card(view, change) {
  const { room, game } = view;
  return el(
    "div.card",
    el("div.row", el("h2.grow", game.title), change),
    el("p", goalOf(game, room.options)),
    el("p.dim", controlsOf(game)),
    ...game.options.map((option) => stepper(view, option)),
    game.turns && viewButton(view),
  );
}

/** A drag goes the way that the screen shows, so it must be the screen that one looks at.
 * @param {View} view */
function viewButton({ session }) {
  const toggle = () => {
    remember({ unturned: !identity.unturned });
    session.onChange();
  };
  const screen = identity.unturned ? "The big screen" : "This screen";
  return el("div.row", el("span.grow", "I look at"), button("plain", toggle, screen));
}

/** @param {View} view @param {GameOption} option */
function stepper({ session, room, me }, option) {
  const { key: name, label, minimum, maximum, step = 1 } = option;
  const value = room.options[name];
  const [less, more] = [Math.max(minimum, value - step), Math.min(maximum, value + step)].map(
    (next, index) => {
      const mayChange = me.seat !== null && room.phase !== "playing" && next !== value;
      const made = button(
        "square",
        mayChange ? () => session.send("OPTS", { name, value: next }) : null,
        index ? "+" : "−",
      );
      made.setAttribute("aria-label", `${label}: ${index ? "more" : "less"}`);
      return made;
    },
  );
  return el("div.row", el("span.grow", label), less, el("b.value", valueName(option, value)), more);
}

/** @param {View} view */
function seats(view) {
  const { session, room, game, me } = view;
  const players = seated(room);
  const free = [...Array(game.seats).keys()].filter(
    (seat) => !players.some((m) => m.seat === seat),
  );
  const mayAdd = room.owner === me.id && room.phase === "lobby" && free.length > 0;
  const addBot = () => session.send("BOTS", { seat: free[0], skill: "normal" });
  return [
    el(
      "div.row",
      el("h3.grow", `Players: ${players.length} of ${game.seats}`),
      mayAdd && button("plain", addBot, "Add a bot"),
    ),
    el("ul.list", ...players.map((member) => seatRow(view, member))),
  ];
}

/** @param {View} view @param {Member} member */
function seatRow({ session, room, game, me }, { id, seat, bot, away, browser, ready }) {
  const row = el(
    id === me.id ? "li.own" : "li",
    badge(id, seat),
    el("bdi.grow", labelOf(room, id)),
  );
  const set = (/** @type {string | null} */ skill) => () => session.send("BOTS", { seat, skill });
  if (bot && room.owner === me.id) {
    const remove = button("square", set(null), "×");
    remove.setAttribute("aria-label", "Remove the bot");
    row.append(
      button("plain", set(SKILLS[(SKILLS.indexOf(bot) + 1) % SKILLS.length]), bot),
      remove,
    );
  } else {
    const mood = away
      ? browser
        ? "asleep"
        : "away"
      : !ready && game.min_seats === game.seats && "not ready";
    row.append(el("span.dim", mood || bot || game.seat_names?.[seat ?? 0]));
  }
  return row;
}

/** @param {View} view */
function seatButton({ session, room, me }) {
  const plays = me.seat !== null || room.queue?.includes(me.id);
  return button(
    "plain",
    () => session.send("SEAT", { watch: !!plays }),
    plays ? "Just watch" : "Take a seat",
  );
}

/** @param {View} view */
function startButton(view) {
  const { session, room, game, me } = view;
  if (me.seat === null) {
    const place = (room.queue ?? []).indexOf(me.id) + 1;
    return el("p.dim", place ? `You are number ${place} in the queue.` : "You are watching.");
  }
  const players = seated(room);
  const waitsForAll =
    game.min_seats === game.seats && players.length === game.seats && !players.some((m) => m.away);
  if (waitsForAll) {
    const toggle = () => session.send("REDY", { ready: !me.ready });
    return button(
      me.ready ? "plain.big" : "big",
      toggle,
      me.ready ? "Waiting for the others" : "Ready",
    );
  }
  return button(
    "big",
    () => session.send("PLAY"),
    players.length < game.min_seats ? "Play with bots" : "Play",
  );
}

/** @param {View} view */
function result({ room, game, me }) {
  const placings = room.result ?? [];
  const winners = placings.filter(({ won }) => won);
  const names =
    winners.length > 2
      ? `${winners[0].name} and ${winners.length - 1} more`
      : winners.map(({ name }) => name).join(" and ");
  const verdict = winners.length ? `${names} ${winners.length > 1 ? "win" : "wins"}` : "A draw";
  const headline = el("h1.verdict", winners.some(({ id }) => id === me.id) ? "You win!" : verdict);
  headline.style.color = colourOf(winners[0]?.seat ?? "text");
  const rows = placings.map(({ id, seat, name, score, rank = 1 }) =>
    el(
      id === me.id ? "li.own" : "li",
      el("span.rank", `${rank}.`),
      badge(id, seat),
      el("bdi.grow", name),
      el("span.score", `${score}`),
    ),
  );
  const own = placings.find(({ id, won }) => id === me.id && !won);
  const place =
    own && placings.length > 2 ? `: you came ${ordinal(own.rank ?? 1)} of ${placings.length}` : "";
  return [el("h3.verdict", game.title + place), headline, el("ul.list", ...rows)];
}

/** @param {View} view */
function rematchButtons(view) {
  const { session, room, game, me } = view;
  if (me.seat === null) return [seatButton(view)];
  const silent = seated(room).filter(({ ready, away, bot }) => !(ready || away || bot));
  const back = button("plain.big", () => session.send("REDY", { ready: false }), "Lobby");
  if (!me.ready)
    return [back, button("big", () => session.send("REDY", { ready: true }), "Rematch")];
  const start = game.min_seats === game.seats ? null : () => session.send("PLAY");
  return [
    back,
    button("big", start, start ? `Start without waiting for ${silent.length}` : "Waiting…"),
  ];
}
