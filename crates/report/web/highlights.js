// Shows the chosen event and the offending ones in the 3D view.

/** @import { Triple, Vertex } from "./types.js" */
/** @import { Path } from "./store.js" */
/** @import { Object3D, PerspectiveCamera } from "../vendor/three.js" */

import { Group, Vector3 } from "../vendor/three.js";
import { byId, fill, h } from "./dom.js";
import { refill, segmentsOf, stroke } from "./lines.js";
import { arrow, edges, triangles } from "./markers.js";
import { chosenEvent, chosenFinding, store } from "./store.js";

/** @type {Record<string, Triple>} */
const COLORS = { defect: [1, 0.33, 0.38], advice: [0.95, 0.76, 0.33], chosen: [0.36, 0.78, 1], normal: [0.42, 0.62, 1], shading: [1, 0.5, 0.8], exit: [1, 0.2, 0.9] };
/** An arrow's length, as a share of its distance from the eye. */
const ARROW = 0.085;

/**
 * @param {Path} path
 * @param {number} event
 * @returns {Vertex | undefined} None if the event is on another page.
 */
export function vertexOf(path, event) {
  return path.vertices[path.events[event - path.first]?.vertex ?? -1];
}

/**
 * Moves each text into the pane, and up or down to the nearest place where it covers none before it.
 * @param {HTMLElement[]} texts
 * @param {DOMRect} pane
 */
function spread(texts, pane) {
  for (const text of texts) text.style.translate = "";
  /** @type {DOMRect[]} */
  const taken = [];
  for (const [text, box] of new Map(texts.map((text) => [text, text.getBoundingClientRect()]))) {
    if (box.width === 0) continue;
    const left = Math.max(pane.left, Math.min(box.left, pane.right - box.width));
    const others = taken.filter((other) => other.left < left + box.width && left < other.right);
    const tops = [box.top, pane.top, pane.bottom - box.height, ...others.flatMap((other) => [other.top - box.height - 2, other.bottom + 2])];
    /** @param {number} top */
    const isFree = (top) => top >= pane.top && top + box.height <= pane.bottom && others.every((other) => other.bottom <= top || top + box.height <= other.top);
    const [top = box.top] = tops.filter(isFree).sort((a, b) => Math.abs(a - box.top) - Math.abs(b - box.top));
    text.style.translate = `${left - box.left}px ${top - box.top}px`;
    taken.push(new DOMRect(left, top, box.width, box.height));
  }
}

export class Highlights {
  group = new Group();
  /** It sits on the chosen vertex, and keeps its size on the screen. */
  #arrows = new Group();
  /** @type {{element: HTMLElement, place: () => Vector3}[]} */
  #labels = [];

  rebuild() {
    this.#labels = [];
    this.#arrows = new Group();
    const [{ path }, finding] = [store, chosenFinding()];
    const color = COLORS[finding?.severity === "advice" ? "advice" : "defect"];
    const parts = [triangles(finding?.triangles ?? [], color), edges(finding?.edges ?? [], color, 2), this.#arrows];
    refill(this.group, path ? [...parts, ...this.#markOffences(path), ...this.#markChosen(path)] : parts);
    fill(byId("labels"), ...this.#labels.map(({ element }) => element));
  }

  /**
   * @param {string} className
   * @param {string} text
   * @param {() => Vector3} place
   */
  #label(className, text, place) {
    this.#labels.push({ element: h("div", `label ${className}`, h("span", "", text)), place });
  }

  /** @param {Path} path */
  #markOffences(path) {
    /** @type {Object3D[]} */
    const parts = [];
    for (const [vertex, marks] of Map.groupBy(path.marks, ({ event }) => vertexOf(path, event))) {
      const position = vertex?.position;
      if (position) this.#label(`offence ${marks[0].severity}`, marks.map(({ detector }) => detector).join(", "), () => new Vector3(...position));
    }
    for (const { severity, triangles: blamed, edge, ray } of path.marks) {
      parts.push(triangles(blamed, COLORS[severity]), edges(edge ? [edge] : [], COLORS[severity], 5), edges(ray ? [ray] : [], COLORS.exit, 3));
      if (edge) this.#label("edge", "open edge", () => new Vector3(...edge[0]).lerp(new Vector3(...edge[1]), 0.5));
    }
    return parts;
  }

  /** @param {Path} path */
  #markChosen(path) {
    const [event, vertex] = [chosenEvent(), vertexOf(path, store.event ?? -1)];
    if (!event || !vertex?.position) return [];
    const { normal, shading_normal: shading, triangle } = vertex;
    this.#arrows.position.set(...vertex.position);
    this.#label("chosen", event.name + event.summary, () => this.#arrows.position.clone());
    const differs = shading && !(normal && new Vector3(...shading).angleTo(new Vector3(...normal)) < 0.002);
    if (normal) this.#addArrow(normal, 1, "normal", COLORS.normal);
    if (differs) this.#addArrow(shading, 1.5, "shading normal", COLORS.shading);
    if (event.direction) this.#addArrow(event.direction, 0.7, "", [1, 1, 1]);
    const own = segmentsOf(path.lines).filter((segment) => segment.event === store.event);
    const isOffending = path.marks.some((mark) => mark.triangles.length > 0 && vertexOf(path, mark.event) === vertex);
    return [
      stroke(own, 3, { linewidth: 11, opacity: 0.22, depthTest: false }),
      stroke(own, 6, { linewidth: 3, depthTest: false }),
      triangles(triangle && !isOffending ? [triangle] : [], COLORS.chosen),
    ];
  }

  /**
   * @param {Triple} direction
   * @param {number} length
   * @param {string} name
   * @param {Triple} color
   */
  #addArrow(direction, length, name, color) {
    const tip = new Vector3(...direction).setLength(length);
    this.#arrows.add(arrow(tip, color));
    if (name) this.#label(name.split(" ")[0], name, () => this.#arrows.position.clone().addScaledVector(tip, 1.22 * this.#arrows.scale.x));
  }

  /** @param {PerspectiveCamera} camera */
  follow(camera) {
    this.#arrows.scale.setScalar(ARROW * this.#arrows.position.distanceTo(camera.position));
    for (const { element, place } of this.#labels) {
      const { x, y, z } = place().project(camera);
      element.hidden = !(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1);
      element.classList.toggle("leftward", x > 0.35);
      Object.assign(element.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
    }
    spread([...byId("labels").querySelectorAll("span")], byId("labels").getBoundingClientRect());
  }
}
