// A path as src/graphics/drawing.h has it, and the shapes that can be added to one.

import { MAX_PATH_POINTS } from "./limits";
import { IDENTITY, type Matrix, untransform } from "./matrix";

const [MOVE, LINE, CURVE, CLOSE] = [0, 1, 2, 3];
const TURN = 2 * Math.PI;

export interface Radii {
  x: number;
  y: number;
}

export class Path {
  numbers = new Float64Array(48);
  length = 0;
  /** Where the last subpath starts in `numbers`. */
  #start = 0;

  /** The matrix applies to what is added from then on. */
  constructor(public matrix: Matrix = IDENTITY) {}

  #at(index: number): number {
    return this.numbers[index] ?? 0;
  }

  #push(verb: number, x: number, y: number): void {
    if (this.length === this.numbers.length) {
      const grown = new Float64Array(2 * this.length);
      grown.set(this.numbers);
      this.numbers = grown;
    }
    if (verb === MOVE) this.#start = this.length;
    this.numbers[this.length++] = verb;
    this.numbers[this.length++] = x;
    this.numbers[this.length++] = y;
  }

  /** A curve asks for its three points at once, so that it is never left half made. */
  #requireRoom(points: number): void {
    if (this.length / 3 + points <= MAX_PATH_POINTS) return;
    throw new RangeError(`the path is over the limit of ${MAX_PATH_POINTS} points`);
  }

  #add(verb: number, x: number, y: number): void {
    const m = this.matrix;
    this.#requireRoom(1);
    this.#push(verb, m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]);
  }

  #currentPoint(): [number, number] {
    return untransform(this.matrix, this.#at(this.length - 2), this.#at(this.length - 1));
  }

  /** Adds the first `length` numbers of another path, or of this one. */
  append(numbers: Float64Array, length: number): this {
    this.#requireRoom(length / 3);
    for (let at = 0; at < length; at += 3) {
      this.#add(numbers[at] ?? 0, numbers[at + 1] ?? 0, numbers[at + 2] ?? 0);
    }
    return this;
  }

  moveTo(x: number, y: number): void {
    this.#add(MOVE, x, y);
  }

  lineTo(x: number, y: number): void {
    this.#add(this.length === 0 ? MOVE : LINE, x, y);
  }

  close(): void {
    if (this.length === 0 || this.#at(this.length - 3) === CLOSE) return;
    this.#requireRoom(1);
    this.#push(CLOSE, this.#at(this.#start + 1), this.#at(this.#start + 2));
  }

  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    if (this.length === 0) this.moveTo(x1, y1);
    this.#requireRoom(3);
    this.#add(CURVE, x1, y1);
    this.#add(CURVE, x2, y2);
    this.#add(CURVE, x, y);
  }

  quadraticCurveTo(x1: number, y1: number, x: number, y: number): void {
    if (this.length === 0) this.moveTo(x1, y1);
    const [x0, y0] = this.#currentPoint();
    const near = (end: number, control: number): number => end + (2 / 3) * (control - end);
    this.bezierCurveTo(near(x0, x1), near(y0, y1), near(x, x1), near(y, y1), x, y);
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.moveTo(x, y);
    this.lineTo(x + width, y);
    this.lineTo(x + width, y + height);
    this.lineTo(x, y + height);
    this.close();
  }

  ellipse(
    [x, y]: [number, number],
    radii: Radii,
    rotation: number,
    start: number,
    end: number,
    backwards: boolean,
  ): void {
    const direction = backwards ? -1 : 1;
    const asked = direction * (end - start);
    // As in browsers, whole turns against the direction also make a whole turn.
    const sweep = asked >= TURN ? TURN : asked >= 0 ? asked : TURN + (asked % TURN || 0);
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    /** The point at an angle, moved along the tangent. */
    const place = (angle: number, along: number): [number, number] => {
      const u = radii.x * (Math.cos(angle) - along * Math.sin(angle));
      const v = radii.y * (Math.sin(angle) + along * Math.cos(angle));
      return [x + u * cos - v * sin, y + u * sin + v * cos];
    };
    let angle = start % TURN;
    this.lineTo(...place(angle, 0));
    // A curve for an eighth of a turn is off by 4 millionths of the radius.
    const pieces = Math.ceil((8 * sweep) / TURN);
    const step = (direction * sweep) / pieces;
    const handle = (4 / 3) * Math.tan(step / 4);
    for (let piece = 0; piece < pieces; piece++, angle += step) {
      const next = angle + step;
      this.bezierCurveTo(...place(angle, handle), ...place(next, -handle), ...place(next, 0));
    }
  }

  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): void {
    if (this.length === 0) this.moveTo(x1, y1);
    const [x0, y0] = this.#currentPoint();
    const [back, on] = [Math.hypot(x0 - x1, y0 - y1), Math.hypot(x2 - x1, y2 - y1)];
    const [ux, uy] = [(x0 - x1) / back, (y0 - y1) / back];
    const [vx, vy] = [(x2 - x1) / on, (y2 - y1) / on];
    const sine = ux * vy - uy * vx;
    // The current point has been through the matrix and back, so it is not exact.
    const isCorner = back > 1e-9 * on && Math.abs(sine) > 1e-9;
    if (radius === 0 || !isCorner) return this.lineTo(x1, y1);
    const reach = radius / Math.abs(sine);
    const [x, y] = [x1 + reach * (ux + vx), y1 + reach * (uy + vy)];
    const side = Math.sign(sine);
    const [start, end] = [Math.atan2(-side * ux, side * uy), Math.atan2(side * vx, -side * vy)];
    this.ellipse([x, y], { x: radius, y: radius }, 0, start, end, sine > 0);
  }

  /** The corners go round from the one at x, y, along the width first. */
  roundRect(x: number, y: number, width: number, height: number, corners: Radii[]): void {
    const [w, h] = [Math.abs(width), Math.abs(height)];
    const [a, b, c, d] = corners as [Radii, Radii, Radii, Radii];
    const fits = [w / (a.x + b.x), h / (b.y + c.y), w / (c.x + d.x), h / (d.y + a.y)];
    const scale = Math.min(1, ...fits.filter((fit) => !isNaN(fit)));
    const [right, down] = [width < 0 ? -scale : scale, height < 0 ? -scale : scale];
    const corner = (cornerX: number, cornerY: number, given: Radii, quarter: number): void => {
      const radii = { x: right * given.x, y: down * given.y };
      const centreX = cornerX + (quarter < 1 ? -radii.x : radii.x);
      const centreY = cornerY + (quarter === 0 || quarter === 1 ? -radii.y : radii.y);
      const start = (quarter * TURN) / 4;
      this.ellipse([centreX, centreY], radii, 0, start, start + TURN / 4, false);
    };
    this.moveTo(x + right * a.x, y);
    corner(x + width, y, b, -1);
    corner(x + width, y + height, c, 0);
    corner(x, y + height, d, 1);
    corner(x, y, a, 2);
    this.close();
    this.moveTo(x, y);
  }
}
