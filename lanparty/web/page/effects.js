// Sparks, rising labels and trails: what follows from cues, and is no part of the match.

import { clamp, TAU, turned } from "./geometry.js";
import { colourOf, effectOf, roleOf, teamColour } from "./looks.js";

/**
 * @import { Painter } from "./painter.js"
 * @import { Cue, Input, Shape } from "./wire.js"
 */

const SPARK_S = 0.45;
const LABEL_S = 1;
const SHAKE_S = 0.25;
const MOST_BURSTS = 12;
const TRAIL_FRAMES = 5;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Effects {
  /** @type {{cue: Cue, at: number, sparks: Input[]}[]} */
  #bursts = [];
  /** @type {Shape[][]} */
  #trail = [];

  /** @param {Cue} cue @param {number} now */
  add(cue, now) {
    const { sparks: count = 0, speed = 0 } = effectOf(cue.kind);
    const spark = () => turned(speed * (0.3 + 0.7 * Math.random()), 0, TAU * Math.random());
    const sparks = Array.from({ length: calm.matches ? 0 : count >> 1 }, spark);
    this.#bursts = [...this.#bursts, { cue, at: now, sparks }].slice(-MOST_BURSTS);
  }

  /** In CSS pixels. @param {number} now */
  shake(now) {
    const left = this.#bursts.map(
      ({ cue, at }) => (effectOf(cue.kind).shake ?? 0) * (1 - (now - at) / SHAKE_S),
    );
    return calm.matches ? 0 : (Math.max(0, ...left) / 2) * Math.sin(now * 90);
  }

  /** @param {Painter} painter @param {Shape[]} shapes */
  drawTrails(painter, shapes) {
    for (const [index, old] of calm.matches ? [] : this.#trail.entries()) {
      for (const shape of old.filter(({ key }) => shapes.some((still) => still.key === key))) {
        painter.shape({
          ...shape,
          form: "disc",
          role: "",
          opacity: 0.04 * (index + 1) * shape.opacity,
        });
      }
    }
    this.#trail = [...this.#trail, shapes.filter((shape) => roleOf(shape).trail)].slice(
      -TRAIL_FRAMES,
    );
  }

  /** @param {Painter} painter @param {number} now */
  draw(painter, now) {
    const { field, pen } = painter;
    this.#bursts = this.#bursts.filter(({ at }) => now - at < LABEL_S);
    for (const { cue, at, sparks } of this.#bursts) {
      const [age, { x, y }, { label }] = [now - at, field.at(cue), effectOf(cue.kind)];
      const team = field.arena.teams[cue.seat ?? -1] ?? null;
      const colour = team === null ? colourOf(cue.seat ?? "dim") : teamColour(team);
      pen.fillStyle = colour;
      pen.globalAlpha = clamp(2 - (2 * age) / SPARK_S, 0, 1);
      const way = age * (1 - age) * field.scale;
      for (const spark of age < SPARK_S ? sparks : [])
        pen.fillRect(x + spark.x * way, y + spark.y * way, 3, 3);
      if (!label) continue;
      const margin = 10 * label.length;
      const spot = {
        x: clamp(x, margin, field.width - margin),
        y: clamp(y, 32, field.height - 16) - (calm.matches ? 0 : 16 * age),
      };
      pen.globalAlpha = clamp(3 - 3 * age, 0, 1);
      painter.write(label, spot, 26, colour);
    }
  }
}
