// The look of geometry: dim clay that fades with distance, so that paths stand out on it.

/** @import { GeometryObject } from "./types.js" */

import { DoubleSide, ShaderMaterial, Vector3 } from "../vendor/three.js";
import { srgb } from "./format.js";

export const BACKGROUND = new Vector3(0.055, 0.067, 0.094);

/** An opened room loses the walls that hide the focus by more than this share of the reach. */
export const WALL_MARGIN = 0.001;

/** Points and directions are in the space of the view, which keeps far-away scenes precise. */
export const SHARED = {
  focus: { value: new Vector3() },
  up: { value: new Vector3() },
  /** The size of what is looked at. */
  reach: { value: 1 },
  gridStep: { value: 1 },
  /** Where the eye is in its cell of the grid, along the world's axes. */
  gridOffset: { value: new Vector3() },
  background: { value: BACKGROUND },
};

const vertexShader = `
  varying vec3 place;
  varying vec3 smoothNormal;
  uniform float reach;
  void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    place = seen.xyz / reach;
    smoothNormal = normalMatrix * normal * length(modelViewMatrix[0].xyz);
    gl_Position = projectionMatrix * seen;
  }`;

const fragmentShader = `
  varying vec3 place;
  varying vec3 smoothNormal;
  uniform vec3 color, focus, up, gridOffset, background;
  uniform float reach, gridStep;
  uniform bool isSmooth, isClear, isGhost, isLamp, isOpened;

  float gridLines(vec3 normal) {
    vec3 cell = (place * mat3(viewMatrix)) * (reach / gridStep) + gridOffset;
    vec3 width = max(fwidth(cell), 1e-6);
    vec3 lines = (1.0 - min(abs(fract(cell - 0.5) - 0.5) / width, 1.0)) * (1.0 - smoothstep(0.05, 0.3, width));
    // Only floors and walls get lines, and only those that cross them.
    vec3 along = abs(normal * mat3(viewMatrix));
    lines *= step(along, vec3(0.5)) * smoothstep(0.97, 0.995, max(along.x, max(along.y, along.z)));
    return max(lines.x, max(lines.y, lines.z)) * (1.0 - smoothstep(0.001, 0.004, length(fwidth(normal))));
  }

  void main() {
    vec3 normal = normalize(isSmooth ? smoothNormal : cross(dFdx(place), dFdy(place)));
    normal = faceforward(normal, place, normal);
    float grid = gridLines(normal);
    vec3 toFocus = focus / reach - place;
    // A wall that the focus lies in must not flicker, so the test has a margin.
    if (isOpened && dot(normal, toFocus) < -${WALL_MARGIN}) discard;
    float rim = pow(1.0 - abs(dot(normal, normalize(place))), 2.5);
    float key = max(dot(normal, normalize(vec3(-0.45, 0.6, 0.66))), 0.0);
    float light = 0.36 + 0.16 * dot(normal, up) + 0.5 * key;
    float nearness = 1.0 / (1.0 + 0.09 * dot(toFocus, toFocus));
    vec3 shade = isLamp ? color : color * light + 0.05 * grid;
    gl_FragColor = isGhost
      ? vec4(color + 0.25, (0.045 + 0.4 * rim + 0.06 * key * key) * nearness * (isClear ? 1.0 : 0.6))
      : vec4(mix(background, shade, max(nearness, isLamp ? 0.6 : 0.0)), 1.0);
  }`;

/**
 * A hint of the object's own colour in blue-grey.
 * @param {GeometryObject} object
 */
export function clay({ look, color }) {
  if (look === "lamp") return new Vector3(0.85, 0.8, 0.62);
  const own = new Vector3(...color.map((channel) => srgb(channel || 0)));
  return look === "clear" ? new Vector3(0.3, 0.45, 0.6) : new Vector3(0.045, 0.08, 0.155).addScaledVector(own, 0.34);
}

/** @param {GeometryObject} object */
export function surface(object) {
  const { shape, look } = object;
  const own = { color: clay(object), isSmooth: shape === "sphere", isClear: look === "clear", isLamp: look === "lamp", isGhost: false, isOpened: false };
  const uniforms = { ...SHARED, ...Object.fromEntries(Object.entries(own).map(([name, value]) => [name, { value }])) };
  // The offset lets lines and marks that lie on a surface win over it.
  return new ShaderMaterial({ uniforms, vertexShader, fragmentShader, side: DoubleSide, polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 2 });
}
