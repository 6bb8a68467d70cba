// Shows the chosen event and the offending ones in the 3D view.

/** @import { Path, Triple, Vertex } from "./types.js" */
/** @import { Object3D, PerspectiveCamera } from "../vendor/three.js" */

import { Group, Vector3 } from "../vendor/three.js";
import { byId, fill, h } from "./dom.js";
import { refill, segmentsOf, stroke } from "./lines.js";
import { arrow, triangles } from "./markers.js";
import { chosenEvent, chosenFinding, store } from "./store.js";

/** @type {Record<string, Triple>} */
const COLORS = { offending: [1, 0.33, 0.38], chosen: [0.36, 0.78, 1], normal: [0.42, 0.62, 1], shading: [1, 0.5, 0.8] };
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

export class Highlights {
  group = new Group();
  /** It sits on the chosen vertex, and keeps its size on the screen. */
  #arrows = new Group();
  /** @type {{element: HTMLElement, place: () => Vector3}[]} */
  #labels = [];

  rebuild() {
    this.#labels = [];
    this.#arrows = new Group();
    const { path } = store;
    const parts = [triangles(chosenFinding()?.triangles ?? [], COLORS.offending), this.#arrows];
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
      const { position, triangle } = vertex ?? {};
      if (position) this.#label(`offence ${marks[0].severity}`, marks.map(({ detector }) => detector).join(", "), () => new Vector3(...position));
      if (triangle) parts.push(triangles([triangle], COLORS.offending));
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
    const isOffending = path.marks.some((mark) => vertexOf(path, mark.event) === vertex);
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
    /** @type {Vector3[]} */
    const offences = [];
    for (const { element, place } of this.#labels) {
      const seen = place().project(camera);
      const { x, y, z } = seen;
      if (element.classList.contains("offence")) {
        const covered = offences.filter((other) => Math.abs(other.x - x) < 0.35 && Math.abs(other.y - y) < 0.06);
        element.style.setProperty("--stacked", `${covered.length}`);
        offences.push(seen);
      }
      element.hidden = !(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1);
      element.classList.toggle("leftward", x > 0.35);
      Object.assign(element.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
    }
  }
}
