// The People tab: the night's standings, the members, and the owner's controls.

import { badge, button, el } from "./dom.js";
import { identity, remember } from "./identity.js";
import { labelOf } from "./talk.js";

/**
 * @import { View } from "./lobby.js"
 * @import { Member } from "./wire.js"
 */

/** The member whose actions are unfolded, and the action that waits for its second tap. */
let [opened, armed] = [0, ""];

/** For what can't be undone. @param {View} view @param {string} label @param {() => void} action */
function twice({ session }, label, action) {
  const tap = () => {
    if (armed === label) action();
    armed = armed === label ? "" : label;
    session.onChange();
  };
  return button(
    armed === label ? "danger" : "plain",
    tap,
    armed === label ? `${label}? Tap again` : label,
  );
}

/** @param {View} view @param {(id: number) => void} whisper */
export function members(view, whisper) {
  const { room } = view;
  const people = room.members.filter(({ bot }) => !bot);
  const rows = (room.standings ?? []).map(({ id, name, wins = 0, played = 0, rank = 1 }) =>
    el(
      id === view.me.id ? "li.own" : "li",
      el("span.rank", `${rank}.`),
      el("bdi.grow", name),
      el("span.dim", `won ${wins} of ${played}`),
    ),
  );
  return [
    el("h3", `In the room: ${people.length}`),
    el("ul.list", ...people.flatMap((member) => memberRows(view, member, whisper))),
    rows.length > 0 && el("h3", "Tonight"),
    el("ul.list", ...rows),
  ];
}

/** @param {View} view @param {Member} member @param {(id: number) => void} whisper */
function memberRows(view, member, whisper) {
  const [{ session, room, me }, { id, seat, status, away, browser }] = [view, member];
  const roles = [
    id === room.owner && "owner",
    id === room.host && "host",
    away && (browser ? "asleep" : "away"),
  ];
  const unfold = () => {
    [opened, armed] = [opened === id ? 0 : id, ""];
    session.onChange();
  };
  const name = el("span.grow", el("bdi", labelOf(room, id)), status && el("bdi.status", status));
  const face = [badge(id, seat), name, el("span.dim", roles.filter(Boolean).join(", "))];
  if (id === me.id) return [el("li.own", ...face)];
  const row = el(
    "li",
    button("member", unfold, ...face, el("span.dim", opened === id ? "▴" : "▾")),
  );
  if (opened !== id) return [row];
  const [owns, mayOwn] = [
    room.owner === me.id,
    !(away || member.auto || member.transient || member.guest_of),
  ];
  return [
    row,
    el(
      "li.actions",
      button("plain", () => whisper(id), "Whisper"),
      owns && mayOwn && button("plain", () => session.send("OWNS", { id }), "Make owner"),
      owns && twice(view, "Remove", () => session.send("KICK", { id })),
    ),
  ];
}

/** @param {View} view */
export function roomButtons(view) {
  const { session, room, me } = view;
  const owns = room.owner === me.id;
  const playsAlone =
    room.phase === "playing" &&
    room.members.every((m) => m.bot || (m.seat === null) !== (m === me));
  const isPaused = room.paused === "asked";
  const toggleSound = () => {
    remember({ muted: !identity.muted });
    session.onChange();
  };
  return [
    playsAlone &&
      button(
        "plain",
        () => session.send("HOLD", { paused: !isPaused }),
        isPaused ? "Resume" : "Pause",
      ),
    button("plain", toggleSound, identity.muted ? "Turn sound on" : "Turn sound off"),
    owns &&
      button(
        "plain",
        () => session.send("LOCK", { locked: !room.code }),
        room.code ? "Unlock the room" : "Lock the room",
      ),
    owns &&
      !!room.bans?.length &&
      button("plain", () => session.send("FREE"), "Let removed players back"),
    owns && twice(view, "Close the room", () => session.send("SHUT")),
    twice(view, "Leave", () => session.send("DISC")),
  ];
}
