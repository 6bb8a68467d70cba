// Gets answers by their address: from the server, or in a report from the page itself.

import { byId } from "./dom.js";

/** @type {Record<string, string> | null} */
const BUILT_IN = JSON.parse(byId("answers").textContent);

export const IS_REPORT = BUILT_IN !== null;

/**
 * @param {string} topic
 * @param {Record<string, string | number>} query Empty values are left out.
 */
function addressOf(topic, query) {
  const given = Object.entries(query).filter(([, value]) => value !== "");
  return given.length === 0 ? topic : `${topic}?${new URLSearchParams(given.map(([key, value]) => [key, `${value}`]))}`;
}

/**
 * @param {string} topic
 * @param {Record<string, string | number>} [query]
 * @returns {Promise<Response>}
 */
export async function ask(topic, query = {}) {
  const address = addressOf(topic, query);
  if (BUILT_IN) {
    if (!Object.hasOwn(BUILT_IN, address)) throw new Error(`This report does not hold that ${topic}; pathscope view shows any.`);
    const text = atob(BUILT_IN[address]);
    const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  }
  const response = await fetch(`api/${address}`);
  // Only a refusal is plain text.
  if (response.headers.get("content-type")?.startsWith("text/plain")) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} topic
 * @param {Record<string, string | number>} [query]
 */
export async function askJson(topic, query) {
  return (await ask(topic, query)).json();
}

/**
 * Reads what crates/report/src/packet.rs writes.
 * @param {string} topic
 * @param {Record<string, string | number>} [query]
 * @returns {Promise<import("./types.js").Packet<any>>}
 */
export async function askPacket(topic, query) {
  const buffer = await (await ask(topic, query)).arrayBuffer();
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
