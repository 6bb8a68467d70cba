// A small WebGL renderer that can draw its frame at an offset within a pixel.

/**
 * Moves every sample point right and down, in pixels. docs/aliasing.md shows this function.
 * @param {number[]} projection Column by column, as WebGL takes it.
 * @param {[number, number]} offset
 * @param {[number, number]} size
 * @returns {number[]}
 */
export function offsetProjection(projection, [right, down], [width, height]) {
  const moved = [...projection];
  for (const column of [0, 4, 8, 12]) {
    moved[column] -= ((2 * right) / width) * projection[column + 3];
    moved[column + 1] += ((2 * down) / height) * projection[column + 3];
  }
  return moved;
}

const VERTEX = `#version 300 es
  uniform mat4 projection;
  in vec4 corner;
  flat out float shade;
  void main() {
    gl_Position = projection * vec4(corner.xyz, 1);
    shade = corner.w;
  }`;

const FRAGMENT = `#version 300 es
  precision highp float;
  flat in float shade;
  out vec4 color;
  void main() { color = vec4(vec3(shade), 1); }`;

/** @returns {number[]} Seven blades that lean away from the camera, each corner as x, y, z and a shade. */
function pinwheel() {
  const corner = (angle, radius, z, shade) => [radius * Math.cos(angle), radius * Math.sin(angle), z, shade];
  return [0, 1, 2, 3, 4, 5, 6].flatMap((blade) => {
    const [angle, shade] = [0.33 + (2 * Math.PI * blade) / 7, (4 + blade) / 10];
    const tips = [corner(angle, 1.3, -3, shade), corner(angle + 0.45, 1.1, -3.6, shade)];
    return [corner(angle, 0.15, -3, shade), ...tips].flat();
  });
}

/**
 * @param {[number, number]} size
 * @param {boolean} antialias Whether the canvas is multisampled.
 * @returns {{samples: number, draw: (offset: [number, number]) => {png: string, red: number[]}}}
 *   `draw` gives a data URL, and the red values row by row from the top.
 */
export function rasteriser([width, height], antialias) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const gl = canvas.getContext("webgl2", { antialias, alpha: false });
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, FRAGMENT]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const corners = new Float32Array(pinwheel());
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);

  const perspective = [(2 * height) / width, 0, 0, 0, 0, 2, 0, 0, 0, 0, -11 / 9, -1, 0, 0, -20 / 9, 0];
  const draw = (offset) => {
    const projection = offsetProjection(perspective, offset, [width, height]);
    gl.uniformMatrix4fv(gl.getUniformLocation(program, "projection"), false, projection);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLES, 0, corners.length / 4);
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const red = [...copy.getImageData(0, 0, width, height).data].filter((_, index) => index % 4 === 0);
    return { png: canvas.toDataURL("image/png"), red };
  };
  return { samples: gl.getParameter(gl.SAMPLES), draw };
}
