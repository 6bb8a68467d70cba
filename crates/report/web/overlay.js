// What is drawn over the picture: values, small heat, blamed regions, a report's pixels and the chosen one.

/** @import { Frame, Pixel } from "./types.js" */
/** @import { Zoom } from "./zoom.js" */

import { HELD_PIXELS, IS_REPORT } from "./answers.js";
import { number } from "./format.js";
import { chosenPixel, store } from "./store.js";
import { heatColors } from "./tones.js";

/** A pixel this large on the screen has room for its value. */
const READABLE = 50;
/** So few hot cells are drawn at least `DOT` wide, or they would be lost in a large frame. */
const FEW_CELLS = 400;
const DOT = 3;
/** The least radius of the ring around a pixel that a report holds. */
export const RING = 6;

/**
 * @param {Frame} frame
 * @param {Pixel} pixel
 */
export function cellOf({ box, step, columns }, [x, y]) {
  return Math.floor((y - box[1]) / step) * columns + Math.floor((x - box[0]) / step);
}

/**
 * The picture's value, to the digits that it holds.
 * @param {Pixel} pixel
 * @returns {string[]}
 */
export function valueAt(pixel) {
  if (!store.picture) return [];
  const { frame, values, layer } = store.picture;
  const start = 3 * cellOf(frame, pixel);
  const channels = ["depth", "object-id", "path-length"].includes(layer) ? 1 : 3;
  return [...values.subarray(start, start + channels)].map((value) => number(value, IS_REPORT ? 2 : layer === "object-id" ? 9 : 3));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Zoom} zoom
 */
function drawValues(pen, zoom) {
  const { scale } = zoom;
  const [first, last] = [[0, 0], [pen.canvas.clientWidth, pen.canvas.clientHeight]].map((corner) => zoom.nearestPixel(zoom.toFrame(corner)));
  Object.assign(pen, { font: `11px ${getComputedStyle(pen.canvas).fontFamily}`, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#000b", lineWidth: 3 });
  for (let y = first[1]; y <= last[1]; y++) {
    for (let x = first[0]; x <= last[0]; x++) {
      const [[left, top], lines] = [zoom.toPane([x, y]), valueAt([x, y])];
      lines.forEach((text, index) => {
        const [across, down] = [left + scale / 2, top + scale / 2 + 13 * (index - (lines.length - 1) / 2)];
        pen.strokeText(text, across, down);
        pen.fillText(text, across, down);
      });
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Zoom} zoom
 * @param {Frame} frame
 */
function drawHotDots(pen, zoom, { box, step, columns }) {
  const { heatMap } = store;
  if (!heatMap || heatMap.counts.size > FEW_CELLS || zoom.scale * step >= DOT) return;
  const colorOf = heatColors(heatMap.counts, heatMap.isAdvice);
  for (const [cell, count] of heatMap.counts) {
    const [x, y] = zoom.toPane([cell % columns, Math.floor(cell / columns)].map((at, axis) => box[axis] + (at + 0.5) * step));
    pen.fillStyle = `rgb(${colorOf(count).slice(0, 3).join(" ")})`;
    pen.fillRect(x - DOT / 2, y - DOT / 2, DOT, DOT);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} shape
 * @param {string} color
 */
function outline(pen, shape, color) {
  Object.assign(pen, { strokeStyle: "#000c", lineWidth: 3.5 }).stroke(shape);
  Object.assign(pen, { strokeStyle: color, lineWidth: 1.5 }).stroke(shape);
}

/**
 * Rings the pixels that a report holds.
 * @param {CanvasRenderingContext2D} pen
 * @param {Zoom} zoom
 */
function drawRings(pen, zoom) {
  const [rings, radius] = [new Path2D(), Math.max(0.71 * zoom.scale, RING)];
  for (const pixel of HELD_PIXELS.filter((pixel) => `${pixel}` !== store.pixel)) {
    const [x, y] = zoom.toPane(pixel.map((at) => at + 0.5));
    rings.moveTo(x + radius, y);
    rings.arc(x, y, radius, 0, 2 * Math.PI);
  }
  outline(pen, rings, "#5cc8ff");
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Zoom} zoom
 * @param {boolean} showsLayer Whether a layer lies below, and no map.
 */
export function drawOverlay(pen, zoom, showsLayer) {
  const [frame, pixel, { scale }] = [store.picture?.frame, chosenPixel(), zoom];
  if (frame && showsLayer) {
    drawHotDots(pen, zoom, frame);
    if (scale >= READABLE) drawValues(pen, zoom);
  }
  for (const spot of store.state?.verdict?.spots ?? []) {
    const [[left, top], [right, bottom]] = [zoom.toPane(spot.box), zoom.toPane(spot.box.slice(2))];
    const shape = new Path2D();
    shape.rect(left, top, right - left, bottom - top);
    outline(pen, shape, `${spot.pixel}` === store.pixel ? "#fff" : "#5cc8ff");
  }
  if (!store.state?.verdict) drawRings(pen, zoom);
  if (!pixel || !store.state?.frame) return;
  const [[x, y], half] = [zoom.toPane(pixel.map((at) => at + 0.5)), Math.max(scale / 2, 4)];
  const cross = new Path2D();
  cross.rect(x - half, y - half, 2 * half, 2 * half);
  for (const [right, down] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
    cross.moveTo(x + right * half, y + down * half);
    cross.lineTo(x + right * (half + 9), y + down * (half + 9));
  }
  outline(pen, cross, "#fff");
}
