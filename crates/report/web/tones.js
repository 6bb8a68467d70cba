// Turns a layer's floats, and a heat map's counts, into colours.

import { srgb } from "./format.js";

/** The colours of one sample in a pixel, and of the most that any has, as in `check --heatmap`. */
const HEAT = { defects: [[235, 30, 50], [255, 240, 80]], advice: [[30, 90, 220], [110, 230, 255]] };
/** Heat on more cells than this lets the picture show through. */
const MANY_CELLS = 5000;
const NOT_A_NUMBER = [255, 0, 255];
const LEVELS = 4095;
const SRGB = Uint8Array.from({ length: LEVELS + 1 }, (_, level) => Math.round(255 * srgb(level / LEVELS)));

/**
 * The values that all but the outliers lie between.
 * @param {Float32Array} values
 */
function span(values) {
  const step = 3 * Math.floor(values.length / 30000) + 1;
  const some = values.filter((value, index) => index % step === 0 && Number.isFinite(value)).sort();
  return [0.01, 0.99].map((share) => some[Math.floor(share * some.length)] ?? 0);
}

/**
 * @param {string} layer
 * @param {Float32Array} values
 * @param {number} gain
 * @returns {(value: number, channel: number) => number} From 0 to 255.
 */
function toneOf(layer, values, gain) {
  /** @param {number} linear */
  const encode = (linear) => SRGB[Math.round(LEVELS * Math.max(0, Math.min(linear * gain, 1)))];
  if (layer === "radiance" || layer === "albedo") return encode;
  if (layer.endsWith("normal")) return (value) => 127.5 * (1 + value * gain);
  // Steps of the golden angle keep near ids apart.
  if (layer === "object-id") return (id, channel) => (id === 0 ? 0 : 150 + 90 * Math.cos(2.39996 * id + 2.0944 * channel));
  const [low, high] = span(values);
  if (layer === "position") return (value) => (255 * gain * (value - low)) / (high - low || 1);
  return (value) => encode(value / (high || 1));
}

/**
 * @param {ImageData} image
 * @param {string} layer
 * @param {Float32Array} values
 * @param {number} exposure In stops.
 */
export function paintLayer({ data }, layer, values, exposure) {
  const tone = toneOf(layer, values, 2 ** exposure);
  for (let from = 0, to = 0; from < values.length; from += 3, to += 4) {
    const isNumber = Number.isFinite(values[from] + values[from + 1] + values[from + 2]);
    for (let channel = 0; channel < 3; channel++) {
      data[to + channel] = isNumber ? tone(values[from + channel], channel) : NOT_A_NUMBER[channel];
    }
    data[to + 3] = 255;
  }
}

/**
 * @param {Map<number, number>} counts
 * @param {boolean} isAdvice
 * @returns {(count: number) => number[]} Red, green, blue and alpha, from 0 to 255.
 */
export function heatColors(counts, isAdvice) {
  const [few, most] = isAdvice ? HEAT.advice : HEAT.defects;
  let top = 2;
  for (const count of counts.values()) top = Math.max(top, count);
  return (count) => [...few.map((low, channel) => low + ((most[channel] - low) * Math.log(count)) / Math.log(top)), counts.size > MANY_CELLS ? 170 : 255];
}
