// The Menu tab, and the owner's choice of game. No button moves when the room's phase changes.

import { picture } from "./characters.js";
import { isCupOn } from "./cup.js";
import { button, el } from "./dom.js";
import { goalOf } from "./hints.js";
import { identity, remember } from "./identity.js";
import { inMood, seatButton, twice } from "./parts.js";
import { isRunning, mayPause } from "./rules.js";
import { turnSwitch } from "./turning.js";

/** @import { View } from "./parts.js" */

/** An action that goes back to the game, to see what it did.
 * @param {View} view @param {string} header @param {object} fields */
const order =
  ({ session, open }, header, fields = {}) =>
  () => {
    session.send(header, fields);
    open("play");
  };

/** @param {View} view */
export function menu(view) {
  const { session, room, me, open } = view;
  const owns = room.owner === me.id;
  const toggleSound = () => {
    remember({ muted: !identity.muted });
    session.onChange();
  };
  return [
    ...(owns ? ownersHand(view) : []),
    el("h3", "You"),
    el(
      "div.pair",
      button("plain", () => open("wardrobe"), "Look and name"),
      button("plain", toggleSound, identity.muted ? "Turn sound on" : "Turn sound off"),
      seatButton(view),
      twice(view, "Leave", () => session.send("DISC")),
      !owns && pauseButton(view),
    ),
    turnSwitch(session),
  ];
}

/** @param {View} view */
function ownersHand(view) {
  const { session, room, open } = view;
  const skip = isCupOn(room) ? (isRunning(room) ? "this round" : "the wait") : "this match";
  const lock = () => session.send("LOCK", { locked: !room.code });
  const pardon = () => session.send("FREE");
  return [
    el("h3", "For everyone"),
    el(
      "div.pair",
      pauseButton(view),
      button(
        "plain",
        isRunning(room) || isCupOn(room)
          ? order(view, "SKIP", { match: isRunning(room) ? room.match : 0 })
          : null,
        `Skip ${skip}`,
      ),
      button("plain", () => open("games"), "Switch the game"),
      twice(view, "End the cup", isCupOn(room) ? order(view, "GAME", { game: "cup" }) : null),
      button("plain", lock, room.code ? "Unlock the room" : "Lock the room"),
      button("plain", room.bans?.length ? pardon : null, "Let removed players back"),
      twice(view, "Close the room", () => session.send("SHUT")),
    ),
  ];
}

/** @param {View} view */
function pauseButton(view) {
  const { session, room, me } = view;
  const isAllowed = mayPause(room, me);
  if (room.paused === "asked")
    return button("gold", isAllowed ? order(view, "HOLD", { paused: false }) : null, "Resume");
  const pause = () => session.send("HOLD", { paused: true });
  return button("violet", isAllowed ? pause : null, "Pause");
}

/** @param {View} view */
export function gameCards(view) {
  const { session, room } = view;
  const cards = session.games.map((game) => {
    const { key, title, min_seats: least, seats } = game;
    const crowd = least === seats ? `${seats}` : `${least} to ${seats}`;
    const card = button(
      key === room.game && !room.cup ? "card.own" : "card",
      order(view, "GAME", { game: key }),
      el("h2", title),
      el("p.dim", `${crowd} players. ${goalOf(game, {})}`),
    );
    return inMood(key, card);
  });
  const cup = button(
    "card",
    order(view, "GAME", { game: "cup" }),
    el("div.row", picture("trophy", 34), el("h2", "The cup")),
    el("p.dim", "A few rounds of all the games, and a champion."),
  );
  const stake = isCupOn(room) ? "cup" : isRunning(room) && "match";
  return [
    el("p.banner", stake ? `This ends the ${stake} for everyone` : "Pick a game"),
    el("div.cards", cup, ...cards),
  ];
}
