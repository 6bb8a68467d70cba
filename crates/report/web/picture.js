// The picture's pane: a layer or a map, the heat over it, and choosing a pixel.

/** @import { Corners, Frame, Pixel } from "./types.js" */

import { IS_REPORT } from "./answers.js";
import { arrows, byId, onKeys, onTap, oncePerFrame } from "./dom.js";
import { counted } from "./format.js";
import { heldBeyond, heldNear } from "./held.js";
import { RING, cellOf, drawOverlay, valueAt } from "./overlay.js";
import { choosePixel, chosenPixel, store, watch } from "./store.js";
import { heatColors, paintLayer } from "./tones.js";
import { Zoom } from "./zoom.js";

const pane = byId("picture");
const [layer, heat, overlay] = ["layer-image", "heat-image", "overlay"].map((id) => /** @type {HTMLCanvasElement} */ (byId(id)));
const mapImage = /** @type {HTMLImageElement} */ (byId("map-image"));
const zoom = new Zoom(pane);

/** The measurement's map that is shown in the place of a layer, if one is. */
export function chosenMap() {
  const maps = store.state?.verdict?.maps ?? [];
  return store.layer === "" ? maps[0] : maps.find(({ name }) => name === store.layer);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Frame} frame
 * @param {(image: ImageData) => void} paint
 */
function repaint(canvas, { columns, rows }, paint) {
  const image = new ImageData(columns, rows);
  paint(image);
  Object.assign(canvas, { width: columns, height: rows }).getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * @param {HTMLElement} image
 * @param {Corners | undefined} box Without one it is hidden.
 * @param {number} step
 */
function place(image, box, step) {
  image.hidden = !box;
  if (!box) return;
  const [[left, top], scale] = [zoom.toPane(box), zoom.scale * step];
  image.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
  image.style.imageRendering = scale >= 1.5 ? "pixelated" : "auto";
}

const draw = oncePerFrame(() => {
  const map = chosenMap();
  const frame = map ? undefined : store.picture?.frame;
  place(mapImage, map && store.state?.verdict?.box, 1);
  place(layer, frame?.box, frame?.step ?? 1);
  place(heat, store.heatMap?.counts.size ? frame?.box : undefined, frame?.step ?? 1);
  layer.classList.toggle("dimmed", !heat.hidden);
  Object.assign(overlay, { width: pane.clientWidth * devicePixelRatio, height: pane.clientHeight * devicePixelRatio });
  const pen = /** @type {CanvasRenderingContext2D} */ (overlay.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  drawOverlay(pen, zoom, !map);
  byId("zoom").textContent = `${Math.round(100 * zoom.scale)}%`;
});

/** @param {Pixel | null} pixel */
function readOut(pixel) {
  const [map, frame] = [chosenMap(), store.picture?.frame];
  let text = map?.caption ?? "";
  if (frame && !map) {
    const [width, height] = [frame.box[2] - frame.box[0], frame.box[3] - frame.box[1]];
    const hot = pixel && store.heatMap?.counts.get(cellOf(frame, pixel));
    text = pixel ? `${pixel}   ${valueAt(pixel).join("  ")}${hot ? `   ${counted(hot, "sample")} flagged` : ""}` : `${width} × ${height}`;
    if (frame.step > 1) text += `, in means of ${frame.step} × ${frame.step} pixels`;
    text += roughness(pixel);
  }
  byId("readout").textContent = text;
}

/**
 * Says if the picture has fewer samples than a pixel's explanation, and so may differ from it.
 * @param {Pixel | null} pixel
 */
function roughness(pixel) {
  const { preview_spp, progress } = store.state ?? {};
  if (progress?.is_busy) return "   so far";
  return preview_spp && !(pixel && heldNear(pixel.map((at) => at + 0.5), 0)) ? `   preview at ${preview_spp} spp` : "";
}

/**
 * The pixel that a click at this point of the pane chooses. In a report it is one that the report holds.
 * @param {number[]} point
 */
function targetAt(point) {
  if (!IS_REPORT) return zoom.pixelAt(point);
  const [x, y] = zoom.toFrame(point);
  const around = store.state?.verdict?.spots.filter(({ box }) => box[0] <= x && x < box[2] && box[1] <= y && y < box[3]) ?? [];
  /** @param {{box: Corners}} spot */
  const area = ({ box }) => (box[2] - box[0]) * (box[3] - box[1]);
  return around.sort((a, b) => area(a) - area(b))[0]?.pixel ?? heldNear([x, y], Math.max(0.5, RING / zoom.scale));
}

/** @param {number} factor */
function magnify(factor) {
  zoom.magnify(factor, (chosenPixel() ?? zoom.middlePixel()).map((at) => at + 0.5));
  draw();
}

function listen() {
  /** @param {MouseEvent} event */
  const pointOf = ({ clientX, clientY }) => [clientX - pane.getBoundingClientRect().left, clientY - pane.getBoundingClientRect().top];
  onTap(pane, (x, y) => {
    const pixel = targetAt([x, y]);
    if (pixel) choosePixel(pixel);
    else if (IS_REPORT && store.state?.frame) byId("readout").textContent = "A report has paths only where it is marked.";
  });
  pane.onpointerdown = (event) => pane.setPointerCapture(event.pointerId);
  pane.onpointerleave = () => readOut(null);
  pane.onpointermove = (event) => {
    readOut(zoom.pixelAt(pointOf(event)));
    if (IS_REPORT) pane.style.cursor = targetAt(pointOf(event)) ? "pointer" : "default";
    if (event.buttons === 0) return;
    zoom.drag([event.movementX, event.movementY]);
    draw();
  };
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    zoom.magnify(2 ** (-event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 300 : 10)), zoom.toFrame(pointOf(event)));
    draw();
  };
  pane.addEventListener("wheel", onWheel, { passive: false });
  const move = arrows((right, down, { shiftKey }) => {
    const [from, stride] = [chosenPixel() ?? zoom.middlePixel(), shiftKey ? 10 : 1];
    const next = IS_REPORT ? heldBeyond(from, right, down) : zoom.nearestPixel([from[0] + right * stride, from[1] + down * stride]);
    if (next) choosePixel(next);
    readOut(chosenPixel());
  });
  const Enter = () => {
    const pixel = chosenPixel() ?? (IS_REPORT ? heldNear(zoom.middlePixel(), Infinity) : zoom.middlePixel());
    if (pixel) choosePixel(pixel);
  };
  onKeys(pane, { ...move, Enter });
  onKeys(document.body, { "+": () => magnify(2), "=": () => magnify(2), "-": () => magnify(0.5), 0: () => magnify(0) });
  byId("zoom-in").onclick = () => magnify(2);
  byId("zoom-out").onclick = () => magnify(0.5);
  byId("zoom").onclick = () => magnify(0);
  new ResizeObserver(draw).observe(pane);
}

export function showPicture() {
  listen();
  watch(["generation", "layer"], () => {
    const [box, map] = [store.state?.frame?.box ?? store.state?.verdict?.box, chosenMap()];
    if (box) zoom.setFrame(box);
    if (map) Object.assign(mapImage, { src: map.url, alt: map.caption });
    readOut(null);
    draw();
  });
  const repaintLayer = oncePerFrame(() => {
    const { picture, exposure } = store;
    if (picture) repaint(layer, picture.frame, (image) => paintLayer(image, picture.layer, picture.values, exposure));
  });
  watch(["picture", "exposure"], repaintLayer);
  watch(["picture", "state"], () => pane.matches(":hover, :focus") || readOut(null));
  watch(["heatMap"], () => {
    const [{ heatMap }, frame] = [store, store.state?.frame];
    if (!heatMap || !frame) return;
    const colorOf = heatColors(heatMap.counts, heatMap.isAdvice);
    repaint(heat, frame, ({ data }) => heatMap.counts.forEach((count, cell) => data.subarray(4 * cell).length > 0 && data.set(colorOf(count), 4 * cell)));
  });
  watch(["pixel"], () => {
    const pixel = chosenPixel();
    if (pixel) zoom.reveal(pixel);
  });
  watch(["picture", "heatMap", "pixel"], draw);
}
