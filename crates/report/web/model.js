// The scene's objects in the 3D view. Those that would hide the path turn to ghosts.

/** @import { Geometry, GeometryObject } from "./types.js" */
/** @import { Packet } from "./answers.js" */
/** @import { PerspectiveCamera, ShaderMaterial, Vector2 } from "../vendor/three.js" */

import { Box3, BufferAttribute, BufferGeometry, CircleGeometry, Group, Matrix4, Mesh, Raycaster, SphereGeometry, Vector3 } from "../vendor/three.js";
import { isShown, objectOnTrial, store } from "./store.js";
import { SHARED, WALL_MARGIN, clay, surface } from "./surface.js";

const AXES = /** @type {const} */ (["x", "y", "z"]);
const BLAMED = new Vector3(0.75, 0.25, 0.3);
const CLICKED = new Vector3(0.3, 0.6, 0.95);
/** Sight lines are tried to so many vertices. */
const MOST_SIGHTS = 24;

/** @typedef {{object: GeometryObject, mesh: Mesh<BufferGeometry, ShaderMaterial>, bounds: Box3}} Body */

/** @param {Packet<Geometry>} model */
function unpackMeshes({ head, words }) {
  let start = 0;
  /** @param {number} triples */
  const take = (triples) => words.slice(start, (start += 3 * triples));
  return head.meshes.map(([vertices, triangles]) =>
    new BufferGeometry()
      .setAttribute("position", new BufferAttribute(new Float32Array(take(vertices).buffer), 3))
      .setIndex(new BufferAttribute(take(triangles), 1)),
  );
}

/**
 * Whether a line goes into a box and out again before it ends.
 * @param {Vector3} from
 * @param {Vector3} to
 * @param {Box3} box
 */
function passesThrough(from, to, { min, max }) {
  let [enters, leaves] = [-Infinity, Infinity];
  for (const axis of AXES) {
    const [a, b] = [min, max].map((corner) => (corner[axis] - from[axis]) / (to[axis] - from[axis]));
    [enters, leaves] = [Math.max(enters, Math.min(a, b)), Math.min(leaves, Math.max(a, b))];
  }
  return enters > 0 && enters <= leaves && leaves < 0.98;
}

/**
 * Whether a box is a wall or a ceiling with the eye on one side and the target on the other.
 * @param {Vector3} eye
 * @param {Vector3} target
 * @param {Box3} box
 */
function parts(eye, target, box) {
  const [size, middle] = [box.getSize(new Vector3()), box.getCenter(new Vector3())];
  const margin = 0.01 * eye.distanceTo(target);
  return AXES.some((axis) => {
    const [near, far] = [eye[axis] - middle[axis], target[axis] - middle[axis]];
    return size[axis] < 0.02 * size.length() && near * far < 0 && Math.abs(far) > margin;
  });
}

export class Bodies {
  group = new Group();
  /** @type {Body[]} */
  all = [];
  /** @type {string | null} */
  #blamed = null;

  /** @param {Packet<Geometry> | null} model */
  load(model) {
    for (const { mesh } of this.all) [mesh.geometry, mesh.material].forEach((part) => part.dispose());
    this.group.clear();
    this.all = [];
    if (!model) return;
    const [{ objects, eye }, meshes] = [model.head, unpackMeshes(model)];
    const sides = objects.filter(({ shape }) => shape === "sphere").length > 100 ? 24 : 64;
    const [ball, disk] = [new SphereGeometry(1, sides, sides / 2), new CircleGeometry(1, 64)];
    for (const object of objects) {
      const [{ shape }, matrix] = [object, new Matrix4().fromArray(object.matrix)];
      // A sphere that is near for its size, such as a ground, needs many more sides to look round.
      const isVast = () => new Vector3(...eye).applyMatrix4(matrix.clone().invert()).length() < 1.5;
      const geometry = shape === "disk" ? disk : shape !== "sphere" ? meshes[shape] : isVast() ? new SphereGeometry(1, 192, 192) : ball;
      if (!geometry.boundingBox) geometry.computeBoundingBox();
      const mesh = Object.assign(new Mesh(geometry, surface(object)), { name: object.name, matrix, matrixAutoUpdate: false, matrixWorldNeedsUpdate: true });
      this.all.push({ object, mesh, bounds: new Box3().copy(geometry.boundingBox ?? new Box3()).applyMatrix4(matrix) });
      this.group.add(mesh);
    }
  }

  /** Hides and tints the objects as the store says. */
  restyle() {
    this.#blamed = objectOnTrial();
    for (const { object, mesh } of this.all) {
      const color = mesh.material.uniforms.color.value.copy(clay(object));
      mesh.visible = isShown(object.name);
      if (object.name === store.object) color.lerp(CLICKED, 0.4);
      else if (object.name === this.#blamed) color.lerp(BLAMED, 0.7);
    }
  }

  /**
   * Clears the sight from the eye to a path.
   * @param {Vector3} eye
   * @param {Vector3} target
   * @param {Vector3[]} vertices The first is the scene's camera.
   */
  reveal(eye, target, vertices) {
    const hits = vertices.slice(1, MOST_SIGHTS + 1);
    const blamed = this.all.find(({ object }) => object.name === this.#blamed);
    for (const { object, mesh, bounds } of this.all) {
      const { material } = mesh;
      const isInTheWay = () => parts(eye, target, bounds) || hits.some((hit) => passesThrough(eye, hit, bounds));
      const isSeenThrough = () => object.look === "clear" || (object.look !== "lamp" && !store.isolated.includes(object.name) && isInTheWay());
      const isGhost = store.xray || (blamed ? blamed.object !== object : isSeenThrough());
      Object.assign(material, { transparent: isGhost, depthWrite: !isGhost });
      material.uniforms.isGhost.value = isGhost;
      // A room in one piece cannot be a ghost in part, so the walls on the eye's side are left out.
      material.uniforms.isOpened.value = !isGhost && vertices.length > 0 && bounds.containsPoint(vertices[0]) && !bounds.containsPoint(eye);
    }
  }

  /**
   * The name of the object that is drawn at a point of the view. It leaves out what `surface.js` does.
   * @param {Vector2} aim From -1 to 1.
   * @param {PerspectiveCamera} camera
   * @param {Vector3} target
   */
  at(aim, camera, target) {
    const raycaster = new Raycaster();
    raycaster.setFromCamera(aim, camera);
    const { direction } = raycaster.ray;
    raycaster.near = camera.near / direction.dot(camera.getWorldDirection(new Vector3()));
    const clickable = this.all.filter(({ mesh, object }) => mesh.visible && (object.look === "clear" || store.xray || !mesh.material.transparent));
    const meshes = clickable.map(({ mesh }) => mesh);
    const opened = new Set(meshes.filter(({ material }) => material.uniforms.isOpened.value).map(({ id }) => id));
    const drawn = raycaster.intersectObjects(meshes).find(({ object, face, point }) => {
      if (!face || !opened.has(object.id)) return true;
      const normal = face.normal.clone().transformDirection(object.matrixWorld.clone().invert().transpose());
      return Math.sign(normal.dot(direction)) * normal.dot(target.clone().sub(point)) <= WALL_MARGIN * SHARED.reach.value;
    });
    return drawn?.object.name ?? "";
  }
}
