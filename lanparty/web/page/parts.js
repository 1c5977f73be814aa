// Buttons and questions that several of the room's screens share.

import { picture } from "./characters.js";
import { nowS } from "./clock.js";
import { button, el, marked, styled } from "./dom.js";
import { identity, remember } from "./identity.js";
import { colourOf, moodOf } from "./looks.js";

/**
 * @import { Child } from "./dom.js"
 * @import { Session } from "./session.js"
 * @import { About, Member, Room } from "./wire.js"
 * @typedef {{session: Session, room: Room, game: About, me: Member,
 *   open: (tab: string) => void}} View
 * @typedef {{head: Child[], body: Child[], foot: Child[]}} Screen What the Game tab shows.
 */

const ASKS_FOR_S = 4;
/** The question that waits for its second tap. */
let asked = { about: "", at: 0 };

/** For what can't be undone.
 * @param {View} view @param {string} label @param {(() => void) | null} action */
export function twice({ session }, label, action, about = label) {
  const isAsking = () => asked.about === about && nowS() - asked.at < ASKS_FOR_S;
  const tap = () => {
    if (isAsking()) action?.();
    asked = { about: isAsking() ? "" : about, at: nowS() };
    session.onChange();
    setTimeout(session.onChange, ASKS_FOR_S * 1000 + 50);
  };
  return action && isAsking()
    ? button("danger", tap, `${label}? Tap again`)
    : button("plain", action && tap, label);
}

/** @param {Room} room */
export const seated = (room) =>
  room.members.filter(({ seat }) => seat !== null).sort((a, b) => (a.seat ?? 0) - (b.seat ?? 0));

/** With a seat, or waiting for one. @param {View} view */
export const plays = ({ room, me }) => me.seat !== null || !!room.queue?.includes(me.id);

/** May start it, and change its options. @param {View} view */
export const runsTheMatch = (view) =>
  view.room.owner === view.me.id || (view.room.cup ? plays(view) : view.me.seat !== null);

/** In a game's colours. @param {string} game @param {HTMLElement} element */
export function inMood(game, element) {
  const { stage, glow } = moodOf(game);
  return styled(element, { floor: colourOf(stage), glow: colourOf(glow) });
}

/** @param {View} view */
export function seatButton(view) {
  const toggle = () => view.session.send("SEAT", { watch: plays(view) });
  return button("plain", toggle, plays(view) ? "Just watch" : "Take a seat");
}

/** A drag goes the way that the screen shows, so it must be the screen that one looks at.
 * @param {View} view */
export function viewButton({ session }) {
  const toggle = () => {
    remember({ unturned: !identity.unturned });
    session.onChange();
  };
  const screen = identity.unturned ? "The big screen" : "This screen";
  return el("div.row", el("span.grow", "I look at"), button("plain", toggle, screen));
}

/** The owner's way from one game to a cup. @param {View} view */
export function cupButtons({ session }) {
  const openLobby = () => session.send("GAME", { game: "cup" });
  const start = () => {
    openLobby();
    session.send("PLAY");
  };
  return el(
    "div.row",
    button("gold.big", start, picture("trophy", 34), "Start a cup"),
    marked(button("plain.aside", openLobby, "Set up"), { "aria-label": "Set up a cup" }),
  );
}
