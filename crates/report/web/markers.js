// What marks places in the 3D view: vertices, normals, triangles and labels.

/** @import { Triple } from "./types.js" */

import { BufferGeometry, ConeGeometry, DoubleSide, Group, Mesh, MeshBasicMaterial, Points, ShaderMaterial, Vector3 } from "../vendor/three.js";
import { stroke } from "./lines.js";

/** @param {Triple} color */
function flat(color, opacity = 1) {
  const material = new MeshBasicMaterial({ side: DoubleSide, transparent: true, opacity, depthTest: false });
  material.color.setRGB(...color);
  return material;
}

/**
 * Geometry whose points count from the first.
 * @param {Vector3[]} points
 */
function around(points) {
  return new BufferGeometry().setFromPoints(points.map((point) => point.clone().sub(points[0])));
}

/** @param {Vector3[]} points */
export function dots(points) {
  if (points.length === 0) return new Group();
  const material = new ShaderMaterial({
    uniforms: { size: { value: (points.length > 100 ? 4 : 7) * devicePixelRatio } },
    vertexShader: `uniform float size;
      void main() { gl_PointSize = size; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
    fragmentShader: `void main() {
      float radius = 2.0 * length(gl_PointCoord - 0.5);
      gl_FragColor = vec4(vec3(1.0 - 0.95 * smoothstep(0.5, 0.75, radius)), 1.0 - smoothstep(0.85, 1.0, radius));
    }`,
    transparent: true,
    depthTest: false,
  });
  const object = Object.assign(new Points(around(points), material), { renderOrder: 8, frustumCulled: false });
  object.position.copy(points[0]);
  return object;
}

/**
 * They show through all else, since a faulty triangle is often a hidden one.
 * @param {Triple[][]} list The corners of each.
 * @param {Triple} color
 */
export function triangles(list, color) {
  if (list.length === 0) return new Group();
  const corners = list.flat().map((corner) => new Vector3(...corner));
  const faces = Object.assign(new Mesh(around(corners), flat(color, 0.2)), { renderOrder: 1 });
  faces.position.copy(corners[0]);
  const sides = corners.map((from, index) => ({ from, to: corners[index % 3 === 2 ? index - 2 : index + 1], color }));
  return new Group().add(faces, stroke(sides, 1, { linewidth: 1.5, opacity: 0.85, depthTest: false }));
}

/**
 * Straight lines that show through all else.
 * @param {Triple[][]} list The ends of each.
 * @param {Triple} color
 * @param {number} linewidth
 */
export function edges(list, color, linewidth) {
  const segments = list.map(([from, to]) => ({ from: new Vector3(...from), to: new Vector3(...to), color }));
  return stroke(segments, 7, { linewidth, depthTest: false });
}

/**
 * A level grid below some points, which gives depth where there is no geometry.
 * @param {Vector3[]} points At least one.
 * @param {{center: Vector3, radius: number}} ball Around most of them.
 */
export function ground(points, { center, radius }) {
  const height = points.reduce((least, { y }) => Math.min(least, Math.max(y, center.y - radius)), center.y);
  const at = (/** @type {number} */ x, /** @type {number} */ z) => new Vector3(center.x + x * radius, height, center.z + z * radius);
  const offsets = Array.from({ length: 13 }, (_, index) => (index - 6) / 4);
  const lines = offsets.flatMap((offset) => [[at(offset, -1.5), at(offset, 1.5)], [at(-1.5, offset), at(1.5, offset)]]);
  return stroke(lines.map(([from, to]) => ({ from, to, color: [0.16, 0.19, 0.26] })), 0, { linewidth: 1 });
}

/**
 * An arrow from zero.
 * @param {Vector3} tip
 * @param {Triple} color
 */
export function arrow(tip, color) {
  const head = Object.assign(new Mesh(new ConeGeometry(0.055, 0.2, 16).translate(0, -0.1, 0), flat(color)), { renderOrder: 7 });
  head.position.copy(tip);
  head.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), tip.clone().normalize());
  const shaft = { from: new Vector3(), to: tip.clone().multiplyScalar(0.9), color };
  return new Group().add(stroke([shaft], 7, { linewidth: 2.2, depthTest: false }), head);
}
