// Between a cup's rounds: the points count up, the table reorders, and everyone votes.

import { planOf, roundName, secondsLeft } from "./cup.js";
import { button, el, keyed, marked, styled } from "./dom.js";
import { goalOf } from "./hints.js";
import { inMood, plays, seatButton } from "./parts.js";
import { play } from "./sound.js";
import { faceOf, nameOf, row } from "./tables.js";

/**
 * @import { Screen, View } from "./parts.js"
 * @import { Choice, Entrant } from "./wire.js"
 */

const COUNTS_FROM_S = 0.4;
const COUNTS_FOR_S = 0.9;
const REORDERS_AT_S = 1.5;
/** What is left of the host's wait after the last look at the field. */
const VOTE_S = 5.5;
const MOST_FACES = 5;
/** The table's sum as it was last shown, so that each step ticks once. */
let counted = 0;

/** @param {View} view @param {number} ageS @returns {Screen} */
export function betweenRounds(view, ageS) {
  const { room, me } = view;
  const table = tableAt(room.cup?.table ?? [], ageS);
  const sum = table.reduce((total, { points = 0 }) => total + points, 0);
  if (sum > counted && ageS > COUNTS_FROM_S && ageS < REORDERS_AT_S) play("tick");
  counted = sum;
  const rows = table.map((entrant) => {
    const { gained, playoff } = entrant;
    const note = playoff ? "Play-off" : !!gained && `+${gained}`;
    return row(room, me.id, entrant, el("b.gain", note));
  });
  const choices = (room.cup?.choices ?? []).map((choice, index) => ballot(view, choice, index));
  return {
    head: headline(view),
    body: [el("ol.list.table", ...rows)],
    foot: [timeLeft(view), el("div.ballots", ...choices)],
  };
}

/** @param {Entrant[]} table @param {number} ageS @returns {Entrant[]} */
function tableAt(table, ageS) {
  if (ageS >= REORDERS_AT_S) return table;
  const share = Math.min(1, Math.max(0, (ageS - COUNTS_FROM_S) / COUNTS_FOR_S));
  const before = (/** @type {Entrant} */ { points = 0, gained = 0 }) => points - gained;
  return [...table]
    .sort((a, b) => before(b) - before(a) || a.id - b.id)
    .map((entrant) => ({
      ...entrant,
      points: before(entrant) + Math.round(share * (entrant.gained ?? 0)),
      rank: 1 + table.filter((other) => before(other) > before(entrant)).length,
    }));
}

/** @param {View} view */
function headline(view) {
  const { room, me } = view;
  const { table = [], done = 0 } = room.cup ?? {};
  const [name, stakes] = roundName(room).split(": ");
  const level = table.filter(({ playoff }) => playoff);
  const isNew = !table.some(({ id, places }) => id === me.id && places?.length);
  const lines = [stakes && el("p.banner", `${stakes}!`)];
  if (done >= planOf(room).rounds) {
    const isOurs = level.some(({ id }) => id === me.id);
    const faces = level.slice(0, MOST_FACES).map((who) => faceOf(room, who, 24));
    lines.push(el("p.banner", ...faces, isOurs ? "Win this for the cup!" : "Level at the top!"));
  } else if (!plays(view)) {
    lines.push(el("div.row", el("span.grow.dim", "You are watching."), seatButton(view)));
  } else if (isNew && me.seat === null) {
    lines.push(el("p.banner.good", "You play from the next round"));
  }
  return [el("h1", el("small", "Next "), name), ...lines];
}

/** @param {View} view */
function timeLeft({ session, room, me }) {
  if (room.paused) {
    const by = room.members.find(({ id }) => id === room.stage?.paused_by);
    const mayResume = room.owner === me.id || (by === me && !room.stage?.for_everyone);
    const resume = () => session.send("HOLD", { paused: false });
    return el(
      "div.timer.paused",
      el("span.grow", el("b", "Paused"), by && " by ", by && nameOf(room, by)),
      mayResume && button("gold", resume, "Resume"),
    );
  }
  const left = secondsLeft(session);
  if (left === null) return el("div.timer", el("span.grow", "Waiting for someone to play"));
  const bar = styled(el("span.bar"), { share: Math.min(1, left / VOTE_S).toFixed(3) });
  const words = room.cup?.choices?.length === 1 ? "Up next" : "Vote!";
  return el("div.timer", el("b", words), bar, el("b.seconds", `${Math.ceil(left)}`));
}

/** @param {View} view @param {Choice} choice @param {number} index */
function ballot({ session, room, me }, { game: key, options, twist }, index) {
  const game = session.games.find((each) => each.key === key);
  const voters = (room.cup?.votes ?? []).flatMap(([voter, choice]) =>
    room.members.filter(({ id }) => id === voter && choice === index),
  );
  const vote = () => {
    session.send("VOTE", { choice: index });
    play("vote");
  };
  const faces = voters.slice(-MOST_FACES).map((who) => keyed(who.id, faceOf(room, who, 26)));
  const made = button(
    "ballot",
    vote,
    styled(el("h2", game?.title ?? key), { letters: longestWord(game?.title ?? key) }),
    twist ? el("b.twist", twist) : el("span.goal", game && goalOf(game, options)),
    el("span.voters", ...faces),
    el("b.tally", voters.length > 0 && `${voters.length}`),
  );
  return inMood(key, marked(made, { "aria-pressed": voters.includes(me) }));
}

/** @param {string} title */
const longestWord = (title) => Math.max(...title.split(" ").map(({ length }) => length));
