// Which part of the frame the picture's pane shows.

/** @import { Corners, Pixel } from "./types.js" */

const MOST_SCALE = 128;
const MARGIN = 10;

export class Zoom {
  /** @type {Corners} */
  #box = [0, 0, 1, 1];
  /** The point of the frame that is in the middle of the pane. */
  #middle = [0, 0];
  /** 1 fits the whole frame in the pane. */
  #factor = 1;
  #pane;

  /** @param {HTMLElement} pane */
  constructor(pane) {
    this.#pane = pane;
  }

  get #half() {
    return [this.#pane.clientWidth / 2, this.#pane.clientHeight / 2];
  }

  /** The size of a pixel on the screen. */
  get scale() {
    const sides = this.#half.map((half, axis) => Math.max(2 * (half - MARGIN), 1) / (this.#box[axis + 2] - this.#box[axis]));
    return Math.min(this.#factor * Math.min(...sides), MOST_SCALE);
  }

  /** @param {Corners} box A new one is shown whole. */
  setFrame(box) {
    if (`${box}` === `${this.#box}`) return;
    this.#box = box;
    this.fit();
  }

  fit() {
    this.#factor = 1;
    this.#middle = [0, 1].map((axis) => (this.#box[axis] + this.#box[axis + 2]) / 2);
  }

  /** @param {number[]} point In the frame. */
  toPane(point) {
    const { scale } = this;
    return this.#half.map((half, axis) => half + (point[axis] - this.#middle[axis]) * scale);
  }

  /** @param {number[]} point In the pane. */
  toFrame(point) {
    const { scale } = this;
    return this.#half.map((half, axis) => this.#middle[axis] + (point[axis] - half) / scale);
  }

  /**
   * @param {number[]} point In the frame.
   * @returns {Pixel} The pixel of the frame that is nearest.
   */
  nearestPixel(point) {
    const [x, y] = [0, 1].map((axis) => Math.max(this.#box[axis], Math.min(Math.floor(point[axis]), this.#box[axis + 2] - 1)));
    return [x, y];
  }

  /**
   * @param {number[]} point In the pane.
   * @returns {Pixel | null}
   */
  pixelAt(point) {
    const exact = this.toFrame(point).map(Math.floor);
    const pixel = this.nearestPixel(exact);
    return `${pixel}` === `${exact}` ? pixel : null;
  }

  /** @returns {Pixel} */
  middlePixel() {
    return this.nearestPixel(this.#middle);
  }

  /** @param {number[]} distance In the pane. */
  drag(distance) {
    const { scale } = this;
    this.#middle = this.#middle.map((at, axis) => Math.max(this.#box[axis], Math.min(at - distance[axis] / scale, this.#box[axis + 2])));
  }

  /**
   * @param {number} factor
   * @param {number[]} anchor The point of the frame that stays where it is.
   */
  magnify(factor, anchor) {
    const before = this.toPane(anchor);
    this.#factor *= Math.min(factor, MOST_SCALE / this.scale);
    if (this.#factor <= 1) return this.fit();
    this.drag(this.toPane(anchor).map((after, axis) => before[axis] - after));
  }

  /** @param {Pixel} pixel It is moved to the middle if it is out of sight. */
  reveal(pixel) {
    const place = this.toPane(pixel.map((at) => at + 0.5));
    if (this.#half.some((half, axis) => Math.abs(place[axis] - half) > half)) this.drag(this.#half.map((half, axis) => half - place[axis]));
  }
}
