// Paths as lines of a fixed width on the screen.

/** @import { Lines } from "./types.js" */
/** @import { Object3D } from "../vendor/three.js" */

import { GreaterDepth, Group, LineMaterial, LineSegments2, LineSegmentsGeometry, Mesh, Points, Vector3 } from "../vendor/three.js";
import { store } from "./store.js";

const HALO = [0.03, 0.035, 0.05];
/** An escape's stub is dark, and would be lost without a light edge. */
const LIGHT_HALO = [0.62, 0.65, 0.72];

/** @typedef {{from: Vector3, to: Vector3, color: number[], kind?: string, event?: number}} Segment */

/**
 * @param {Lines} lines
 * @returns {Segment[]}
 */
export function segmentsOf({ origin, points, kinds, events }) {
  const colors = new Map(store.state?.legend.map(({ name, color }) => [name, color]));
  /** @param {number} index */
  const point = (index) => new Vector3().fromArray(points, 3 * index).add(new Vector3(...origin));
  return kinds.map((kind, i) => ({ from: point(2 * i), to: point(2 * i + 1), color: colors.get(kind) ?? [1, 1, 1], kind, event: events[i] }));
}

/** @param {Segment} segment */
export function isShadow({ kind }) {
  return kind?.startsWith("shadow") ?? false;
}

/**
 * @param {Segment[]} segments
 * @param {number} renderOrder
 * @param {ConstructorParameters<typeof LineMaterial>[0]} style
 * @returns {Object3D}
 */
export function stroke(segments, renderOrder, style) {
  if (segments.length === 0) return new Group();
  // Single precision is enough for distances from a point nearby.
  const origin = segments[0].to;
  const geometry = new LineSegmentsGeometry()
    .setPositions(segments.flatMap(({ from, to }) => [from, to].flatMap((end) => end.clone().sub(origin).toArray())))
    .setColors(segments.flatMap(({ color }) => [...color, ...color]));
  const material = new LineMaterial({ vertexColors: true, transparent: true, depthWrite: false, ...style });
  const lines = Object.assign(new LineSegments2(geometry, material), { renderOrder, frustumCulled: false });
  lines.position.copy(origin);
  return lines;
}

/**
 * The chosen path. What lies behind a surface is fainter.
 * @param {Segment[]} segments
 */
export function boldLines(segments) {
  const [rays, shadows] = [segments.filter((it) => !isShadow(it)), store.shadows ? segments.filter(isShadow) : []];
  const halos = rays.map((segment) => ({ ...segment, color: segment.kind === "escape" ? LIGHT_HALO : HALO }));
  const width = rays.length > 200 ? 1.6 : 2.8;
  return [
    stroke([...rays, ...shadows], 2, { linewidth: width * 0.7, opacity: 0.7, depthFunc: GreaterDepth }),
    stroke(shadows, 3, { linewidth: 1.6, opacity: 0.9 }),
    stroke(halos, 4, { linewidth: width + 2, opacity: 0.8 }),
    stroke(rays, 5, { linewidth: width }),
  ];
}

/**
 * The pixel's other paths.
 * @param {Segment[]} segments
 */
export function faintLines(segments) {
  return [
    stroke(store.shadows ? segments.filter(isShadow) : [], 1, { linewidth: 1, opacity: 0.13 }),
    stroke(segments.filter((it) => !isShadow(it)), 1, { linewidth: 1.2, opacity: 0.42 }),
  ];
}

/**
 * Replaces a group's children, and frees what the old ones hold on the graphics card.
 * @param {Group} group
 * @param {Object3D[]} children
 */
export function refill(group, children) {
  const old = [...group.children];
  group.clear();
  if (children.length > 0) group.add(...children);
  // After the next frame, so that the programs which both use are not compiled again.
  const free = (/** @type {Object3D} */ it) => (it instanceof Mesh || it instanceof Points) && [it.geometry, it.material].forEach((part) => part.dispose());
  setTimeout(() => requestAnimationFrame(() => old.forEach((child) => child.traverse(free))), 1000);
}
