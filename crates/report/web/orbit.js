// The 3D view's camera: where it starts, and how the pointer and the keys move it.

import { Box3, OrbitControls, PerspectiveCamera, Vector3 } from "../vendor/three.js";
import { arrows, onKeys } from "./dom.js";

const FIELD_OF_VIEW = 38;
/** From the scene's own camera, a camera ray would be a dot. So the view starts so far round, and so high. */
const [ASIDE, ABOVE] = [0.6, 0.38];
const KEY_TURN = 0.12;

/** @param {number[]} values */
function quantile(values, share = 0.5) {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];
}

/**
 * A ball around some points, less any that lie far from the rest.
 * @param {Vector3[]} points At least one.
 * @param {number} least The least radius.
 */
export function ballAround(points, least) {
  const median = new Vector3(...[0, 1, 2].map((axis) => quantile(points.map((point) => point.getComponent(axis)))));
  const distances = points.map((point) => point.distanceTo(median));
  const limit = Math.max(4 * quantile(distances, 0.49), 5 * least);
  const near = points.filter((_, index) => distances[index] <= limit);
  const center = near.length > 0 ? new Box3().setFromPoints(near).getCenter(new Vector3()) : median;
  return { center, radius: near.reduce((most, point) => Math.max(most, point.distanceTo(center)), least) || 1 };
}

export class Orbit {
  camera = new PerspectiveCamera(FIELD_OF_VIEW);
  #pane;
  #onChange;
  #controls;

  /**
   * @param {HTMLElement} pane
   * @param {() => void} onChange
   */
  constructor(pane, onChange) {
    this.#pane = pane;
    this.#onChange = onChange;
    this.camera.position.z = 5;
    this.#controls = this.#connect();
    const move = arrows((right, down, { shiftKey }) => (shiftKey ? this.#pan(right, down) : this.#turn(right, down)));
    const [nearer, farther] = [0.8, 1.25].map((factor) => () => this.look(this.target, this.#offset.multiplyScalar(factor)));
    onKeys(pane, { ...move, "+": nearer, "=": nearer, "-": farther });
  }

  get target() {
    return this.#controls.target;
  }

  get #offset() {
    return this.camera.position.clone().sub(this.target);
  }

  #connect() {
    const controls = Object.assign(new OrbitControls(this.camera, this.#pane), { zoomToCursor: true });
    controls.addEventListener("change", this.#onChange);
    return controls;
  }

  /** @param {Vector3} up That of the scene's camera. The axis nearest to it is taken, and y if in doubt. */
  setUp(up) {
    const leanings = [Math.abs(up.x), 1.5 * Math.abs(up.y), Math.abs(up.z)];
    const axis = leanings.indexOf(Math.max(...leanings));
    const snapped = new Vector3().setComponent(axis, Math.sign(up.getComponent(axis)));
    if (snapped.equals(this.camera.up)) return;
    // The controls read the axis only once.
    this.camera.up.copy(snapped);
    this.#controls.dispose();
    this.#controls = this.#connect();
  }

  /**
   * @param {Vector3} target
   * @param {Vector3} offset From there to the eye.
   */
  look(target, offset) {
    this.target.copy(target);
    this.camera.position.copy(target).add(offset);
    this.#controls.update();
    this.#onChange();
  }

  /**
   * Fills the view with a ball, seen from beside the scene's camera.
   * @param {{center: Vector3, radius: number}} ball
   * @param {Vector3} eye
   */
  frame({ center, radius }, eye) {
    const { up, aspect } = this.camera;
    const level = eye.clone().sub(center).projectOnPlane(up);
    if (!(level.length() > 1e-6 * radius)) level.set(up.y, up.z, up.x);
    const direction = level.normalize().applyAxisAngle(up, ASIDE).addScaledVector(up, ABOVE);
    const slope = Math.tan((FIELD_OF_VIEW * Math.PI) / 360) * Math.min(aspect, 1);
    this.look(center, direction.setLength((1.15 * radius) / slope));
  }

  /** @param {Vector3} point */
  approach(point) {
    this.look(point, this.#offset.multiplyScalar(0.4));
  }

  /** @param {Vector3} point It becomes the target if it is out of sight. */
  reveal(point) {
    this.camera.updateMatrixWorld();
    const { x, y, z } = point.clone().project(this.camera);
    if (Math.max(Math.abs(x), Math.abs(y)) > 0.92 || Math.abs(z) > 1) this.look(point, this.#offset);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #turn(right, down) {
    const [offset, { up }] = [this.#offset, this.camera];
    const slant = offset.angleTo(up);
    const tilt = Math.max(0.05, Math.min(slant + KEY_TURN * down, Math.PI - 0.05)) - slant;
    this.look(this.target, offset.applyAxisAngle(up.clone().cross(offset).normalize(), tilt).applyAxisAngle(up, KEY_TURN * right));
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #pan(right, down) {
    const step = new Vector3(right, -down, 0).applyQuaternion(this.camera.quaternion);
    this.look(this.target.clone().addScaledVector(step, 0.05 * this.#offset.length()), this.#offset);
  }

  /** Fits the camera to its pane and its clipping to the distance, which it gives. */
  prepare() {
    const distance = this.#offset.length();
    Object.assign(this.camera, { aspect: this.#pane.clientWidth / this.#pane.clientHeight || 1, near: distance / 100, far: distance * 1000 });
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
    return distance;
  }
}
