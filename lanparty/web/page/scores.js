// The scores beside the field. A phone has no room for sixteen, so a crowd's are cut down.

import { badge, el } from "./dom.js";
import { ordinal } from "./hints.js";
import { teamColour } from "./looks.js";

/** @import { Arena, Room } from "./wire.js" */

const MOST_SHOWN = 4;

/** @param {Room} room @param {Arena} arena @param {number[]} scores @param {number} ownId */
export function scoreChips(room, arena, scores, ownId) {
  const players = room.members.flatMap(({ id, name, seat }) =>
    seat === null || seat >= scores.length
      ? []
      : { id, name, seat, score: scores[seat], team: arena.teams[seat] ?? null },
  );
  players.sort((a, b) => a.seat - b.seat);
  const own = players.find(({ id }) => id === ownId);
  if (arena.teams.length) {
    return [...new Set(players.map(({ team }) => team ?? 0))].sort().map((team) => {
      const isOurs = own?.team === team;
      const score = players.find((player) => player.team === team)?.score;
      const chip = el(
        isOurs ? "li.own" : "li",
        el("span.name", isOurs ? "Your team" : own && "Theirs"),
        el("span.score", `${score}`),
      );
      chip.style.background = `${teamColour(team)}88`;
      return chip;
    });
  }
  const isCrowd = players.length > MOST_SHOWN;
  if (isCrowd) players.sort((a, b) => b.score - a.score);
  const leaders = players.filter((player) => player !== own).slice(0, MOST_SHOWN - (own ? 1 : 0));
  return players
    .filter((player) => player === own || leaders.includes(player))
    .map((player) => {
      const { id, seat, name, score } = player;
      const rank = 1 + players.filter((other) => other.score > score).length;
      const label = isCrowd
        ? player === own && el("span.name", ordinal(rank))
        : el("bdi.name", name);
      return el(
        player === own ? "li.own" : "li",
        badge(id, seat),
        label,
        el("span.score", `${score}`),
      );
    });
}
