// What follows from the room's cup, as in protocol/cup.py.

/** @import { Room } from "./wire.js" */

/** The wire leaves the defaults out. @param {Room} room */
export const planOf = (room) => ({
  rounds: 5,
  seconds: 60,
  left_out: /** @type {string[]} */ ([]),
  ...room.plan,
});

/** @param {Room} room */
export const championsOf = (room) => (room.cup?.table ?? []).filter(({ champion }) => champion);

/** @param {Room} room */
export const isCupOn = (room) => !!room.cup?.table?.length && !championsOf(room).length;

/** Of the round under way, or else the next. @param {Room} room */
export function roundName(room) {
  const [done, { rounds }] = [room.cup?.done ?? 0, planOf(room)];
  if (done >= rounds) return "Play-off";
  return done === rounds - 1 ? "Last round: double points" : `Round ${done + 1} of ${rounds}`;
}
