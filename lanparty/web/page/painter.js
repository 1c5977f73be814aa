// Draws any game's shapes, in the window's style.

import { middleOf, TAU, turned } from "./geometry.js";
import { colourOf, pictures, roleOf, teamColour } from "./looks.js";

/**
 * @import { Field } from "./field.js"
 * @import { Input, Label, Shape } from "./wire.js"
 * @typedef {{x: number, y: number, width: number, height: number, turn: number}} Box In CSS pixels.
 */

const LEAST_LETTERS = 9;
const CORNERS = new Map([
  [
    "rect",
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ],
  ],
  [
    "diamond",
    [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
    ],
  ],
]);

export class Painter {
  /** Where each seat's piece was, and where it looks. @type {Map<number, {at: Input, gaze: Input}>} */
  #faces = new Map();

  /** @param {HTMLCanvasElement} canvas @param {Field} field */
  constructor(canvas, field) {
    canvas.width = Math.round(field.width * devicePixelRatio);
    canvas.height = Math.round(field.height * devicePixelRatio);
    canvas.style.width = `${field.width}px`;
    canvas.style.height = `${field.height}px`;
    this.field = field;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.textAlign = "center";
    this.pen.textBaseline = "middle";
  }

  clear() {
    this.pen.clearRect(0, 0, this.field.width + 1, this.field.height + 1);
  }

  /** @param {Shape} shape @returns {Box} */
  #boxOf(shape) {
    const { field } = this;
    const [width, height] = [shape.width * field.scale, shape.height * field.scale];
    return { ...field.at(shape), width, height, turn: shape.turn + field.turn };
  }

  /** @param {string} form @param {Box} box @param {string} colour @param {number} sweep */
  form(form, { x, y, width, height, turn }, colour, sweep = 0) {
    const { pen } = this;
    if (width <= 0 || height <= 0) return;
    pen.beginPath();
    if (form === "arc" || form === "line") {
      const half = turned(Math.max(0.01, width - height) / 2, 0, turn);
      if (form === "arc") {
        pen.arc(x, y, width / 2, turn - Math.abs(sweep) / 2, turn + Math.abs(sweep) / 2);
      } else {
        pen.moveTo(x - half.x, y - half.y);
        pen.lineTo(x + half.x, y + half.y);
      }
      pen.lineCap = form === "arc" ? "butt" : "round";
      pen.lineWidth = height;
      pen.strokeStyle = colour;
      pen.stroke();
      return;
    }
    if (form === "disc") pen.ellipse(x, y, width / 2, height / 2, turn, 0, TAU);
    for (const [across, down] of CORNERS.get(form) ?? []) {
      const corner = turned((across * width) / 2, (down * height) / 2, turn);
      pen.lineTo(x + corner.x, y + corner.y);
    }
    pen.fillStyle = colour;
    pen.fill();
  }

  /** @param {string} name @param {Box} box @param {string} colour */
  picture(name, box, colour) {
    for (const stroke of pictures.get(name) ?? [
      { form: "disc", x: 0, y: 0, width: 1, height: 1 },
    ]) {
      const { x, y } = turned(stroke.x * box.width, stroke.y * box.height, box.turn);
      const [width, height] = [stroke.width * box.width, stroke.height * box.height];
      const part = {
        x: box.x + x,
        y: box.y + y,
        width,
        height,
        turn: box.turn + (stroke.turn ?? 0),
      };
      this.form(stroke.form, part, stroke.paint ? colourOf(stroke.paint) : colour, stroke.sweep);
    }
  }

  /** @param {string} text @param {Input} at @param {number} size @param {string} colour */
  write(text, { x, y }, size, colour) {
    this.pen.font = `${Math.round(size)}px Display, system-ui, sans-serif`;
    this.pen.fillStyle = colour;
    this.pen.fillText(text, x, y);
  }

  /** @param {Label[]} labels */
  labels(labels) {
    for (const label of labels) {
      this.pen.globalAlpha = label.front ? 1 : 0.55;
      const size = Math.max(LEAST_LETTERS, label.size * this.field.scale);
      this.write(label.text, this.field.at(label), size, colourOf(label.paint));
    }
  }

  /** @param {Shape} shape @param {number} [id] Its owner's. */
  shape(shape, id) {
    const [{ pen }, box, role, colour] = [
      this,
      this.#boxOf(shape),
      roleOf(shape),
      colourOf(shape.paint),
    ];
    if (role.glow && shape.form !== "picture") {
      const grown = {
        ...box,
        width: box.width + (shape.form === "arc" ? 0 : 6),
        height: box.height + 6,
      };
      pen.globalAlpha = 0.2 * shape.opacity;
      this.form(shape.form, grown, colour, shape.sweep);
    }
    pen.globalAlpha = shape.opacity;
    if (shape.role === "pointer") {
      this.picture(
        "cursor",
        { x: box.x + 8, y: box.y + 8, width: 16, height: 16, turn: 0 },
        colour,
      );
      this.write(`${id ?? ""}`, { x: box.x + 8, y: box.y + 9 }, 10, colourOf("stage"));
    } else if (shape.form === "picture" || (role.ring && shape.form === "diamond")) {
      this.picture(shape.picture || "warning", box, colour);
    } else {
      this.form(shape.form, box, colour, shape.sweep);
      if (role.ring) this.#ring(box, box.width * 0.34, 2, "#ffffff80");
      if (role.piece && shape.owner !== null) this.#dress(shape, shape.owner, box, id);
    }
  }

  /** @param {Input} at @param {number} radius @param {number} thickness @param {string} colour */
  #ring({ x, y }, radius, thickness, colour, sweep = TAU) {
    this.form(
      "arc",
      { x, y, width: 2 * radius, height: thickness, turn: (sweep - Math.PI) / 2 },
      colour,
      sweep,
    );
  }

  /** @param {Shape} piece @param {number} seat @param {Box} box @param {number} [id] */
  #dress(piece, seat, box, id) {
    const size = box.width;
    if (piece.form !== "disc") {
      const at = this.field.at(middleOf(piece));
      this.form("disc", { ...at, width: 12, height: 12, turn: 0 }, colourOf(piece.paint));
      this.write(`${id ?? ""}`, at, LEAST_LETTERS, colourOf("stage"));
      return;
    }
    const team = this.field.arena.teams[seat] ?? null;
    if (team !== null)
      this.form("disc", { ...box, width: size * 0.84, height: size * 0.84 }, teamColour(team));
    const gaze = this.#gaze(seat, box);
    for (const [name, reach] of /** @type {const} */ ([
      ["eyes", 0.07],
      ["pupils", 0.13],
    ])) {
      const at = { x: box.x + gaze.x * reach * size, y: box.y + gaze.y * reach * size };
      this.picture(name, { ...box, ...at, turn: 0 }, colourOf("text"));
    }
    this.write(`${id ?? ""}`, { x: box.x, y: box.y + size * 0.22 }, size * 0.42, colourOf("stage"));
    if (piece.sweep > 0) this.#ring(box, size / 2 + 3, 1.5, "#ffffff90", piece.sweep);
  }

  /** @param {number} seat @param {Input} at */
  #gaze(seat, at) {
    const { at: old, gaze } = this.#faces.get(seat) ?? { at, gaze: { x: 0, y: 0 } };
    const way = Math.hypot(at.x - old.x, at.y - old.y);
    if (way > 0.1) {
      gaze.x += ((at.x - old.x) / way - gaze.x) * 0.3;
      gaze.y += ((at.y - old.y) / way - gaze.y) * 0.3;
    }
    this.#faces.set(seat, { at, gaze });
    return gaze;
  }

  /** @param {Input} point @param {number} seat */
  aim(point, seat) {
    this.pen.globalAlpha = 1;
    this.#ring(this.field.at(point), 11, 3, colourOf(seat));
  }

  /** `call`, from 0 to 1, widens a ring that leads the eye there. @param {Shape} piece @param {number} call */
  markOwn(piece, call) {
    const [{ pen }, box, white] = [this, this.#boxOf(piece), colourOf("text")];
    const [at, radius] = [
      this.field.at(middleOf(piece)),
      piece.form === "disc" ? box.width / 2 + 6 : 9,
    ];
    pen.globalAlpha = 1;
    if (piece.form === "disc") {
      this.#ring(at, radius, 2.5, white);
    } else {
      const width = box.width + (piece.form === "arc" ? 0 : 4);
      this.form(piece.form, { ...box, width, height: box.height + 4 }, white, piece.sweep);
      this.form(piece.form, box, colourOf(piece.paint), piece.sweep);
    }
    if (!call) return;
    const inward = turned(
      radius + 24,
      0,
      Math.atan2(this.field.height / 2 - at.y, this.field.width / 2 - at.x),
    );
    this.write("YOU", { x: at.x + inward.x, y: at.y + inward.y }, 15, white);
    pen.globalAlpha = Math.min(1, 1.1 - call);
    this.#ring(at, radius + 40 * call, 4, white);
  }
}
