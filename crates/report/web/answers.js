// Gets answers by their address: from the server, or in a report from the page itself.

/** @import { Answers, Pixel } from "./types.js" */

import { byId } from "./dom.js";

/** @typedef {Record<string, string | number>} Query Empty values are left out. */

/**
 * @template Head
 * @typedef {{head: Head, words: Uint32Array}} Packet
 */

/** @type {Record<string, string> | null} */
const BUILT_IN = JSON.parse(byId("answers").textContent);

export const IS_REPORT = BUILT_IN !== null;

/** The pixels that a report can explain. */
export const HELD_PIXELS = Object.keys(BUILT_IN ?? {}).flatMap((address) => {
  const match = /^pixel\?x=(\d+)&y=(\d+)$/.exec(address);
  return match ? [/** @type {Pixel} */ ([Number(match[1]), Number(match[2])])] : [];
});

/**
 * @param {keyof Answers} topic
 * @param {Query} query
 */
function addressOf(topic, query) {
  const given = Object.entries(query).filter(([, value]) => value !== "");
  return given.length === 0 ? topic : `${topic}?${new URLSearchParams(given.map(([key, value]) => [key, `${value}`]))}`;
}

/**
 * The server takes any question. A report has the answers to some.
 * @param {keyof Answers} topic
 * @param {Query} query
 */
export function canAnswer(topic, query) {
  return !BUILT_IN || Object.hasOwn(BUILT_IN, addressOf(topic, query));
}

/**
 * @param {keyof Answers} topic
 * @param {Query} query
 * @param {AbortSignal} [signal] It makes the server stop working on the question.
 * @returns {Promise<Response>}
 */
async function ask(topic, query, signal) {
  const address = addressOf(topic, query);
  if (!canAnswer(topic, query)) throw new Error(`This report does not hold that ${topic}; pathscope view shows any.`);
  if (BUILT_IN) {
    const text = atob(BUILT_IN[address]);
    const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  }
  const response = await fetch(`api/${address}`, { signal });
  // Only a refusal or a failure is plain text.
  if (response.headers.get("content-type")?.startsWith("text/plain")) throw new Error(await response.text());
  return response;
}

/**
 * @template {Exclude<keyof Answers, "picture" | "model">} Topic
 * @param {Topic} topic
 * @param {Query} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Topic]>}
 */
export async function askJson(topic, query = {}, signal) {
  return JSON.parse(await (await ask(topic, query, signal)).text());
}

/**
 * Reads what crates/report/src/packet.rs writes.
 * @template {"picture" | "model"} Topic
 * @param {Topic} topic
 * @param {Query} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Packet<Answers[Topic]>>}
 */
export async function askPacket(topic, query = {}, signal) {
  const buffer = await (await ask(topic, query, signal)).arrayBuffer();
  const headLength = new DataView(buffer).getUint32(0, true);
  const head = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, headLength)));
  const planes = new Uint8Array(buffer, 4 + headLength);
  const count = planes.length / 4;
  const words = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const zigzag = planes[i] | (planes[count + i] << 8) | (planes[2 * count + i] << 16) | (planes[3 * count + i] << 24);
    words[i] = (i < 3 ? 0 : words[i - 3]) + ((zigzag >>> 1) ^ -(zigzag & 1));
  }
  return { head, words };
}
