// Numbers and colours as text.

/** @import { JsonRgb } from "./types.js" */

/**
 * @param {number | string} value
 * @param {number} [digits]
 */
export function number(value, digits = 3) {
  if (typeof value === "string" || !Number.isFinite(value)) return `${value}`;
  const short = Number(value.toPrecision(digits));
  return short === 0 || (Math.abs(short) >= 1e-3 && Math.abs(short) < 1e6) ? `${short}` : short.toExponential();
}

/**
 * @param {JsonRgb} value
 * @param {number} [digits]
 */
export function rgb(value, digits) {
  return value.map((channel) => number(channel, digits)).join("  ");
}

/**
 * It is 0% or 100% only if the share is, apart from rounding errors.
 * @param {number | null} share
 */
export function percent(share) {
  if (share === null || !Number.isFinite(share)) return "?";
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share === 0 || Math.abs(share - 1) < 1e-9) return `${Math.round(100 * share)}%`;
  if (share > 0.999 && share < 1) return ">99.9%";
  return `${(100 * share).toFixed(1)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The sum of the channels, which is NaN if any is a word.
 * @param {JsonRgb} value
 */
export function weight(value) {
  return value.map(Number).reduce((sum, channel) => sum + channel);
}

/** @param {number} linear */
export function srgb(linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
}

/** @param {number[]} color sRGB, from 0 to 1. */
export function css(color) {
  return `rgb(${color.map((channel) => Math.round(255 * Math.max(0, Math.min(channel || 0, 1)))).join(" ")})`;
}
