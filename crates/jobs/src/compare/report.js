// Draws each pair of the page once it comes into view: a wipe between A and B, and a map.

/** Linear RGB, row by row. @typedef {{ width: number, height: number, light: Float32Array }} Picture */

/** The map averages over so many pixels each way. */
const RADIUS = 3;
const LINEAR = Float32Array.from({ length: 256 }, (_, code) =>
  code <= 10 ? code / 255 / 12.92 : ((code / 255 + 0.055) / 1.055) ** 2.4,
);
const CODES = Uint8ClampedArray.from({ length: 4096 }, (_, step) =>
  step < 13 ? (255 * 12.92 * step) / 4095 : 255 * (1.055 * (step / 4095) ** (1 / 2.4) - 0.055),
);

/** @param {number} width @param {number} height */
function canvas(width, height) {
  const element = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (element.getContext("2d"));
}

/**
 * The upper half of the PNG is sRGB, and the lower half a power of two for each pixel.
 * @param {string | undefined} base64
 * @returns {Promise<Picture>}
 */
async function decode(base64) {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
  await image.decode();
  const [width, height] = [image.width, image.height / 2];
  const context = canvas(width, 2 * height);
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, 2 * height);
  const light = new Float32Array(3 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const scale = 2 ** (data[4 * (width * height + pixel)] - 128);
    for (let channel = 0; channel < 3; channel++) {
      light[3 * pixel + channel] = scale * LINEAR[data[4 * pixel + channel]];
    }
  }
  return { width, height, light };
}

/** @param {Picture} picture @param {number} stops */
function exposed({ width, height, light }, stops) {
  const image = new ImageData(width, height);
  image.data.fill(255);
  const gain = 4095 * 2 ** stops;
  light.forEach((value, index) => {
    image.data[index + Math.floor(index / 3)] = CODES[Math.min(4095, Math.round(gain * value))];
  });
  return image;
}

/** The sum over each value's neighbourhood. @param {Float32Array} values @param {Picture} size */
function summed(values, { width, height }) {
  for (const [stride, length] of [[3, width], [3 * width, height]]) {
    values = values.map((_, index, all) => {
      const place = Math.floor(index / stride) % length;
      let sum = 0;
      for (let step = -Math.min(RADIUS, place); step <= RADIUS && place + step < length; step++) {
        sum += all[index + step * stride];
      }
      return sum;
    });
  }
  return values;
}

/** Blue where B is darker and red where it is brighter, by the surest channel. @param {Picture} a @param {Picture} b */
function differences(a, b) {
  const contrast = a.light.map((value, index) => (b.light[index] - value) / (b.light[index] + value + 1e-4));
  const sums = summed(contrast, a);
  const squares = summed(contrast.map((value) => value * value), a);
  const image = new ImageData(a.width, a.height);
  for (let pixel = 0; pixel < a.width * a.height; pixel++) {
    let deviations = 0;
    let size = 0;
    for (let index = 3 * pixel; index < 3 * pixel + 3; index++) {
      const own = sums[index] / Math.sqrt(squares[index] + 1e-6);
      if (Math.abs(own) > Math.abs(deviations)) [deviations, size] = [own, sums[index] / (2 * RADIUS + 1) ** 2];
    }
    const strength = Math.min(1, Math.sqrt(Math.abs(size) / 0.25)) * Math.min(1, (deviations / 4) ** 2);
    const end = size > 0 ? [200, 30, 30] : [30, 80, 200];
    image.data.set([...end.map((value) => 255 + (value - 255) * strength), 255], 4 * pixel);
  }
  return image;
}

/** @param {HTMLElement} parent @param {string} text @param {number[]} range Its least, first and largest value. */
function slider(parent, text, [min, value, max]) {
  const input = Object.assign(document.createElement("input"), { type: "range", min, max, step: "any", value });
  parent.appendChild(document.createElement("label")).append(text, input);
  return input;
}

/** @param {HTMLElement} element */
async function show(element) {
  const [a, b] = await Promise.all([decode(element.dataset.a), decode(element.dataset.b)]);
  const { width, height } = a;
  const [wiped, map] = [canvas(width, height), canvas(width, height)];
  element.append(wiped.canvas, map.canvas);
  const wipe = slider(element, "Wipe", [0, 0.5, 1]);
  const exposure = slider(element, "Exposure", [-10, 0, 10]);

  let shown = [exposed(a, 0), exposed(b, 0)];
  const draw = () => {
    const border = Math.round(wipe.valueAsNumber * width);
    wiped.putImageData(shown[1], 0, 0);
    wiped.putImageData(shown[0], 0, 0, 0, 0, border, height);
    wiped.fillStyle = "#ff0";
    if (border > 0) wiped.fillRect(border, 0, 1, height);
  };
  wipe.oninput = draw;
  exposure.oninput = () => {
    shown = [a, b].map((picture) => exposed(picture, exposure.valueAsNumber));
    draw();
  };
  wiped.canvas.onpointerdown = wiped.canvas.onpointermove = (event) => {
    if (event.buttons !== 1) return;
    wipe.valueAsNumber = event.offsetX / wiped.canvas.clientWidth;
    draw();
  };
  draw();

  map.putImageData(differences(a, b), 0, 0);
  const [left, top, right] = JSON.parse(element.dataset.frame ?? "[]");
  const scale = width / (right - left);
  for (const [x0, y0, x1, y1] of JSON.parse(element.dataset.boxes ?? "[]")) {
    map.strokeRect(scale * (x0 - left) - 0.5, scale * (y0 - top) - 0.5, scale * (x1 - x0) + 1, scale * (y1 - y0) + 1);
  }
}

const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    watcher.unobserve(target);
    void show(/** @type {HTMLElement} */ (target));
  }
});
document.querySelectorAll(".pair").forEach((element) => watcher.observe(element));
