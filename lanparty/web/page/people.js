// The People tab: who is here, and what one can do to each.

import { button, el, keyed } from "./dom.js";
import { twice } from "./parts.js";
import { mayOwn } from "./rules.js";
import { faceOf } from "./tables.js";
import { labelOf } from "./talk.js";

/**
 * @import { View } from "./parts.js"
 * @import { Member } from "./wire.js"
 */

/** The member whose actions are unfolded. */
let opened = 0;

/** @param {View} view @param {(id: number) => void} whisper */
export function members(view, whisper) {
  const people = view.room.members.filter(({ bot }) => !bot);
  return [
    el("h3", `In the room: ${people.length}`),
    el("ul.list", ...people.flatMap((member) => memberRows(view, member, whisper))),
  ];
}

/** @param {View} view @param {Member} member @param {(id: number) => void} whisper */
function memberRows(view, member, whisper) {
  const [{ session, room, me }, { id, status, away, browser }] = [view, member];
  const roles = [
    id === room.owner && "owner",
    id === room.host && "host",
    away && (browser ? "asleep" : "away"),
  ];
  const unfold = () => {
    opened = opened === id ? 0 : id;
    session.onChange();
  };
  const name = el("span.grow", el("bdi", labelOf(room, id)), status && el("bdi.status", status));
  const face = [faceOf(room, member, 42), name, el("span.dim", roles.filter(Boolean).join(", "))];
  if (id === me.id) return [keyed(id, el("li.own", ...face))];
  const row = el(
    "li",
    button("member", unfold, ...face, el("span.dim", opened === id ? "▴" : "▾")),
  );
  keyed(id, row);
  if (opened !== id) return [row];
  const owns = room.owner === me.id;
  return [
    row,
    el(
      "li.actions",
      button("plain", () => whisper(id), "Whisper"),
      owns &&
        mayOwn(room, member) &&
        button("plain", () => session.send("OWNS", { id }), "Make owner"),
      owns && twice(view, "Remove", () => session.send("KICK", { id }), `${id}`),
    ),
  ];
}
