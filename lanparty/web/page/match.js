// The running match: a frame at each refresh of the screen, with the scores and the controls.

import { nowS } from "./clock.js";
import { Controls } from "./controls.js";
import { byId, el, show } from "./dom.js";
import { Effects } from "./effects.js";
import { Field } from "./field.js";
import { controlsOf, goalOf, hasTouch, nextUp } from "./hints.js";
import { identity } from "./identity.js";
import { effectOf, roleOf } from "./looks.js";
import { Painter } from "./painter.js";
import { ScenePlayer } from "./scenes.js";
import { scoreChips } from "./scores.js";
import { play } from "./sound.js";
import { TICKS_PER_S } from "./wire.js";

/**
 * @import { Frame } from "./scenes.js"
 * @import { Session } from "./session.js"
 * @import { About, Arena, Input, Room } from "./wire.js"
 */

/** @param {string} id */
const canvasById = (id) => /** @type {HTMLCanvasElement} */ (byId(id));

export class MatchScreen {
  /** The last that was drawn. @type {Frame | null} */
  frame = null;
  /** @type {ScenePlayer | null} */
  player = null;
  /** @type {Painter | null} */
  painter = null;
  /** Something lies over the field, and takes the input. */
  isCovered = false;
  controls = new Controls(byId("pad"), () => this.#press());
  #effects = new Effects();
  /** @type {number | null} */
  #seat = null;
  #count = 0;
  /** What the scores and the captions were last made from. @type {unknown[]} */
  #written = [];

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    addEventListener("resize", () => this.#refit());
    new ResizeObserver(() => this.#refit()).observe(byId("area"));
    const loop = (/** @type {number} */ ms) => {
      requestAnimationFrame(loop);
      this.draw(ms / 1000);
    };
    requestAnimationFrame(loop);
  }

  #refit() {
    this.painter = null;
  }

  #piece() {
    return this.frame?.shapes.find((shape) => shape.owner === this.#seat && roleOf(shape).piece);
  }

  #press() {
    const { setting } = this.controls;
    if (setting?.game.press_verb)
      this.player?.playhead.press(nowS(), this.controls.read(setting, this.#piece(), 0));
  }

  /** @param {number} now */
  draw(now) {
    const { feed, room, game, me } = this.session;
    if (!(feed && room && game) || byId("match").hidden) {
      this.controls.setting = null;
      if (!feed) byId("field").hidden = true;
      return;
    }
    const seat = me?.seat != null && me.seat < feed.forecasts[0].scores.length ? me.seat : null;
    if (this.player?.feed !== feed || seat !== this.#seat) {
      this.player = new ScenePlayer(game, feed, (steer) => this.session.send("STAT", steer));
      [this.#seat, this.#effects, this.painter, this.frame] = [seat, new Effects(), null, null];
      this.controls.forgetPlace();
      byId("match").dataset.control = seat === null || !hasTouch() ? "none" : game.control;
      byId("button").hidden = !game.press_verb;
      byId("button").textContent = (game.press_verb ?? "")
        .replace(/(?<verb>sh|ch)es$/, "$<verb>")
        .replace(/s$/, "");
    }
    const turn = identity.unturned ? 0 : (feed.arena.views[seat ?? -1] ?? 0);
    const painter =
      this.painter?.field.turn === turn ? this.painter : this.#layOut(feed.arena, turn);
    const point = room.phase === "over" ? null : this.#input(game, painter.field);
    const frame = this.player.frame(now, seat, point);
    this.frame = frame;
    this.#sound(frame, now);
    this.#paint(painter, frame, room, point, now);
    this.#write(frame, room, game, feed.arena);
    this.#showControls();
  }

  /** @param {Arena} arena @param {number} turn */
  #layOut(arena, turn) {
    const field = new Field(arena, turn, byId("area").getBoundingClientRect());
    const backdrop = new Painter(canvasById("backdrop"), field);
    for (const shape of arena.backdrop) backdrop.shape(shape);
    byId("field").hidden = false;
    byId("field").classList.toggle("framed", !arena.views.length);
    this.painter = new Painter(canvasById("scene"), field);
    return this.painter;
  }

  /** @param {About} game @param {Field} field @returns {Input | null} */
  #input(game, field) {
    const { controls } = this;
    const setting =
      this.#seat === null ? null : { game, field, track: field.arena.tracks[this.#seat] ?? null };
    if (this.isCovered) controls.letGo();
    controls.setting = this.isCovered ? null : setting;
    return setting && controls.read(setting, this.#piece(), this.player?.playhead.elapsedS ?? 0);
  }

  /** @param {Frame} frame @param {number} now */
  #sound(frame, now) {
    for (const cue of frame.cues) {
      const effect = effectOf(cue.kind);
      if (effect.private && cue.seat !== this.#seat) continue;
      this.#effects.add(cue, now);
      play(effect.sound ?? "");
    }
    const count = Math.max(0, Math.ceil(frame.wait / TICKS_PER_S));
    if (count !== this.#count && frame.wait >= 0) play(count ? "countdown" : "go");
    this.#count = count;
  }

  /** @param {Painter} painter @param {Frame} frame @param {Room} room @param {Input | null} point @param {number} now */
  #paint(painter, frame, room, point, now) {
    const ids = new Map(room.members.map((member) => [member.seat, member.id]));
    const [{ texts }, piece] = [frame.newest, this.#piece()];
    painter.clear();
    painter.labels(texts.filter(({ front }) => !front));
    this.#effects.drawTrails(painter, frame.shapes);
    for (const shape of frame.shapes) painter.shape(shape, ids.get(shape.owner));
    this.#effects.draw(painter, now);
    if (piece && this.#seat !== null)
      painter.markOwn(piece, frame.wait > 0 ? (frame.wait / TICKS_PER_S) % 1 : 0);
    if (point && this.session.game?.control === "point") painter.aim(point, this.#seat ?? 0);
    painter.labels(texts.filter(({ front }) => front));
    byId("field").style.translate = `${this.#effects.shake(now).toFixed(1)}px`;
  }

  /** @param {Frame} frame @param {Room} room @param {About} game @param {Arena} arena */
  #write({ newest: { scores, facts }, serves, wait }, room, game, arena) {
    const sources = [room, `${scores} ${facts} ${this.#count} ${serves && !wait}`];
    if (sources.every((source, index) => source === this.#written[index])) return;
    this.#written = sources;
    show(byId("scores"), ...scoreChips(room, arena, scores, this.session.id));
    show(
      byId("facts"),
      el("b", game.title),
      ...facts.map(([label, value]) => el("span", `${label} `, el("b", value))),
    );
    show(byId("count"), room.paused ? "PAUSED" : this.#count > 0 && `${this.#count}`);
    const watching = `You are watching. ${nextUp(room)}`;
    const hint = serves && !wait && game.press_verb ? "Your serve! " : "";
    const advice = this.#seat === null ? watching : hint + controlsOf(game);
    show(byId("hint"), this.#count > 0 ? el("b", goalOf(game, room.options)) : advice);
  }

  #showControls() {
    const [{ thumb, pressing }, stick, knob] = [this.controls, byId("stick"), byId("knob")];
    stick.classList.toggle("held", !!thumb);
    stick.style.translate = thumb ? `${thumb.from.x}px ${thumb.from.y}px` : "";
    knob.style.translate = thumb
      ? `${thumb.at.x - thumb.from.x}px ${thumb.at.y - thumb.from.y}px`
      : "";
    byId("button").classList.toggle("held", pressing.size > 0);
  }
}
