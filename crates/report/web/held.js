// Leads the user to the pixels and paths that a report holds, since it cannot trace others.

/** @import { Pixel } from "./types.js" */

import { HELD_PIXELS, canAnswer } from "./answers.js";
import { chosenPixel, store } from "./store.js";

export const NOT_HELD = "Not in this report; pathscope view shows any path.";

/**
 * @param {number} sample
 * @param {number} [event] A long path comes in pages, and this picks one.
 * @param {Pixel | null} [pixel]
 */
export function canShowPath(sample, event = 0, pixel = chosenPixel()) {
  return pixel !== null && canAnswer("path", { x: pixel[0], y: pixel[1], sample, page: pageOf(event) });
}

/** @param {number} event */
export function pageOf(event) {
  return Math.floor(event / (store.state?.page ?? 1));
}

/**
 * @param {(pixel: Pixel) => number} cost Infinite for a pixel that will not do.
 * @returns {Pixel | undefined}
 */
function cheapest(cost) {
  return HELD_PIXELS.filter((pixel) => cost(pixel) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}

/**
 * The held pixel that is nearest to a point of the frame.
 * @param {number[]} point
 * @param {number} reach In pixels, from the pixel's middle along either axis.
 */
export function heldNear([x, y], reach) {
  return cheapest((pixel) => {
    const distance = Math.max(Math.abs(pixel[0] + 0.5 - x), Math.abs(pixel[1] + 0.5 - y));
    return distance <= reach ? distance : Infinity;
  });
}

/**
 * The next held pixel in the direction of an arrow key.
 * @param {Pixel} from
 * @param {number} right
 * @param {number} down
 */
export function heldBeyond(from, right, down) {
  return cheapest((pixel) => {
    const [x, y] = [pixel[0] - from[0], pixel[1] - from[1]];
    const [ahead, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
    return ahead > 0 ? ahead + 2 * aside : Infinity;
  });
}
