// The 3D view: the chosen pixel's paths over the scene's geometry.

import { Color, Group, Scene, Vector2, Vector3, WebGLRenderer } from "../vendor/three.js";
import { byId, onKeys, onTap, oncePerFrame } from "./dom.js";
import { Highlights, vertexOf } from "./highlights.js";
import { boldLines, faintLines, isShadow, refill, segmentsOf } from "./lines.js";
import { dots, ground } from "./markers.js";
import { Bodies } from "./model.js";
import { Orbit, ballAround } from "./orbit.js";
import { objectOnTrial, store, update, watch } from "./store.js";
import { BACKGROUND, SHARED } from "./surface.js";

/** A click so near a vertex, in pixels, chooses it. */
const CLICK_RADIUS = 12;

const pane = byId("world");
const canvas = /** @type {HTMLCanvasElement} */ (byId("world-image"));
const context = canvas.getContext("webgl2", { antialias: true });
const renderer = context && new WebGLRenderer({ canvas, context });
const [bodies, highlights, bold, faint] = [new Bodies(), new Highlights(), new Group(), new Group()];
const scene = new Scene().add(bodies.group, faint, bold, highlights.group);
/** @type {Vector3[]} Those of the chosen path, from the camera on. */
let vertices = [];

const draw = oncePerFrame(() => {
  const [distance, { camera, target }] = [orbit.prepare(), orbit];
  const step = 2 ** Math.round(Math.log2(distance / 16));
  SHARED.reach.value = distance / 3;
  SHARED.focus.value.copy(target).applyMatrix4(camera.matrixWorldInverse);
  SHARED.up.value.copy(camera.up).transformDirection(camera.matrixWorldInverse);
  SHARED.gridStep.value = step;
  SHARED.gridOffset.value.fromArray(camera.position.toArray().map((at) => (at / step) % 1));
  bodies.reveal(camera.position, target, vertices);
  highlights.follow(camera);
  const size = new Vector2(pane.clientWidth, pane.clientHeight);
  if (!renderer || size.x * size.y === 0) return;
  if (!renderer.getSize(new Vector2()).equals(size) || renderer.getPixelRatio() !== devicePixelRatio) {
    renderer.setDrawingBufferSize(size.x, size.y, devicePixelRatio);
  }
  renderer.render(scene, camera);
});
const orbit = new Orbit(pane, draw);

function chosenPoint() {
  const position = store.path && vertexOf(store.path, store.event ?? -1)?.position;
  return position && new Vector3(...position);
}

/** It leaves out the camera, but is not tiny beside the camera ray. It takes in where a leak's ray ends. */
function pathBall() {
  const exits = store.path?.marks.flatMap(({ ray }) => (ray ? [new Vector3(...ray[1])] : [])) ?? [];
  return ballAround([...vertices.slice(1), ...exits], 0.27 * vertices[0].distanceTo(vertices[1]));
}

/** Frames the chosen path, or else the blamed object, or else the scene. */
function frame() {
  const eye = vertices[0] ?? new Vector3(...(store.model?.head.eye ?? [0, 0, 1]));
  orbit.prepare();
  if (vertices.length > 1) {
    orbit.frame(pathBall(), eye);
    const point = chosenPoint();
    return point ? orbit.reveal(point) : undefined;
  }
  const solid = bodies.all.filter(({ bounds }) => !bounds.isEmpty());
  const name = objectOnTrial();
  const blamed = solid.filter(({ object }) => object.name === name);
  const corners = (blamed.length > 0 ? blamed : solid).flatMap(({ bounds }) => [bounds.min, bounds.max]);
  if (corners.length > 0) orbit.frame(ballAround(corners, blamed.length > 0 ? corners[0].distanceTo(corners[1]) : 0), eye);
}

function rebuildPath() {
  const segments = store.path ? segmentsOf(store.path.lines) : [];
  const rays = segments.filter((segment) => !isShadow(segment));
  const ends = rays.filter(({ kind }, index) => kind !== "escape" || index === 0).map(({ to }) => to);
  vertices = rays.length > 0 ? [rays[0].from, ...ends] : [];
  const corners = rays.map(({ from }) => from).concat(rays.at(-1)?.kind === "escape" ? [] : ends.slice(-1));
  const below = store.state?.has_model || vertices.length < 2 ? [] : [ground(vertices, pathBall())];
  refill(bold, [...boldLines(segments), dots(corners), ...below]);
}

function rebuildOthers() {
  const others = store.explanation?.top_samples.filter(({ sample }) => store.others && sample !== store.sample) ?? [];
  refill(faint, faintLines(others.flatMap(({ lines }) => segmentsOf(lines))));
}

/**
 * Chooses the vertex at a point of the pane, or else the object there.
 * @param {number} x
 * @param {number} y
 */
function pick(x, y) {
  const [{ path }, half] = [store, new Vector2(pane.clientWidth / 2, pane.clientHeight / 2)];
  const aim = new Vector2(x / half.x - 1, 1 - y / half.y);
  const misses = (path?.vertices ?? []).map(({ position }) => {
    const seen = position && new Vector3(...position).project(orbit.camera);
    return seen && Math.abs(seen.z) <= 1 ? new Vector2(seen.x, seen.y).sub(aim).multiply(half).length() : Infinity;
  });
  const least = Math.min(...misses);
  if (path && least < CLICK_RADIUS) return update({ event: path.first + path.events.findIndex(({ vertex }) => vertex === misses.indexOf(least)) });
  const name = bodies.at(aim, orbit.camera, orbit.target);
  update({ object: name === store.object ? "" : name });
}

function listen() {
  const closeIn = () => orbit.approach(chosenPoint() ?? orbit.target.clone());
  const fromCamera = () => {
    const eye = vertices[0] ?? (store.model && new Vector3(...store.model.head.eye));
    const target = vertices[1] ?? orbit.target.clone();
    if (eye) orbit.look(target, eye.clone().sub(target));
  };
  [byId("frame").onclick, byId("close-in").onclick, byId("from-camera").onclick] = [frame, closeIn, fromCamera];
  onKeys(document.body, { f: frame, v: closeIn, c: fromCamera });
  onTap(pane, pick);
  new ResizeObserver(draw).observe(pane);
}

export function showWorld() {
  if (!renderer) return update({ hasWebGl: false });
  // All colours are given in sRGB and pass as they are.
  renderer.outputColorSpace = "srgb-linear";
  renderer.setClearColor(new Color(...BACKGROUND.toArray()));
  listen();

  let framed = "";
  watch(["model"], () => {
    const isFirst = bodies.all.length === 0;
    bodies.load(store.model);
    if (store.model) orbit.setUp(new Vector3(...store.model.head.up));
    if (isFirst) frame();
  });
  watch(["model", "hidden", "isolated", "object", "finding", "findings", "path"], () => bodies.restyle());
  watch(["path", "shadows"], rebuildPath);
  watch(["explanation", "sample", "others", "shadows"], rebuildOthers);
  watch(["path", "event", "finding", "findings"], () => highlights.rebuild());
  // The view stays while the render goes on, and when the scene is saved.
  watch(["path"], () => {
    if (store.path && store.path.replay !== framed) frame();
    framed = store.path?.replay ?? framed;
  });
  watch(["finding", "path"], () => objectOnTrial() && frame());
  watch(["event"], () => {
    const point = store.path?.sample === store.sample && `${store.path.pixel}` === store.pixel && chosenPoint();
    if (point) orbit.reveal(point);
  });
  watch(["model", "hidden", "isolated", "object", "finding", "findings", "path", "event", "explanation", "others", "shadows", "xray"], draw);
}
