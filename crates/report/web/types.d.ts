// Made from answers.schema.json by `npm run types`. Do not edit.

/**
 * A point, a direction or a colour.
 *
 * @minItems 3
 * @maxItems 3
 */
export type Triple = [number, number, number];
/**
 * Column and row, from the top left of the whole frame.
 *
 * @minItems 2
 * @maxItems 2
 */
export type Pixel = [number, number];
export type RowSeverity = "defect" | "allowed" | "advice";
export type ObjectLook = "solid" | "clear" | "lamp";
export type ObjectShape = ("sphere" | "disk") | number;
/**
 * @minItems 3
 * @maxItems 3
 */
export type JsonRgb = [JsonNumber, JsonNumber, JsonNumber];
/**
 * A number. NaN and the infinities are strings.
 */
export type JsonNumber = number | ("nan" | "inf" | "-inf");
/**
 * Left, top, right and bottom in the whole frame, the ends excluded.
 *
 * @minItems 4
 * @maxItems 4
 */
export type Corners = [number, number, number, number];
/**
 * Whether an outcome is bad, doubtful or good.
 */
export type Tone = "defect" | "advice" | "fine";

/**
 * The answers, by the first word of their address. `picture` and `model` are the heads of packets.
 */
export interface Answers {
  cure: Cure | null;
  findings: FindingList;
  heat: Heat;
  model: Geometry;
  path: PathPage;
  picture: PictureHead;
  pixel: PixelDetails;
  state: State;
}
export interface Cure {
  cause: Cause;
  /**
   * Its fix, as it is pasted into a shell.
   */
  flags: string;
  /**
   * Before and after, or none for a guess.
   */
  pictures: Thumbnail[];
}
/**
 * Why a [`Finding`](crate::Finding) came about.
 */
export interface Cause {
  /**
   * A family, a slash and a detail, such as `normal/flipped`. `pathscope detectors` lists them.
   */
  code: string;
  /**
   * That change, as `-D` definitions.
   */
  fix: string[];
  /**
   * Whether a change to the scene was tried, and made the symptom go.
   */
  tested: boolean;
  /**
   * The cause for people, as it follows "Likely cause: " in the finding's message.
   */
  text: string;
}
export interface Thumbnail {
  /**
   * Red, green and blue of each pixel, as square roots from 0 to 255.
   */
  roots: number[];
  width: number;
}
export interface FindingList {
  buggy_samples: number;
  /**
   * What was left unchecked, in whole sentences. With any, no defect does not mean a pass.
   */
  caveats: string[];
  findings: FindingRow[];
  samples: number;
  skipped: SkippedRow[];
}
export interface FindingRow {
  /**
   * The cause in words or, if it has no code, the detector's guesses.
   */
  cause: string | null;
  cause_code: string | null;
  /**
   * Whether the changes in `fix` were tried, and made the symptom go.
   */
  cause_tested: boolean;
  count: number;
  detector: string;
  edges: [Triple, Triple][];
  examples: ExampleRow[];
  fix: string[];
  /**
   * The same, as it is pasted into a shell.
   */
  flags: string;
  follows: string | null;
  object: string | null;
  primitives: number[];
  severity: RowSeverity;
  /**
   * The share of the picture's light that it touches.
   */
  share: number | null;
  symptom: string;
  /**
   * What is to blame in the scene: those triangles, or for a leak their open edges.
   */
  triangles: [Triple, Triple, Triple][];
}
export interface ExampleRow {
  event: number;
  pixel: Pixel;
  sample: number;
}
export interface SkippedRow {
  detector: string;
  reason: string;
}
/**
 * The samples of some findings in each cell of the picture that has any.
 */
export interface Heat {
  counts: number[];
  /**
   * Each cell's index, less that of the one before.
   */
  steps: number[];
}
/**
 * What comes before the vertices and triangles of the meshes.
 */
export interface Geometry {
  eye: Triple;
  /**
   * The number of vertices and of triangles in each.
   */
  meshes: [number, number][];
  notes: string[];
  objects: GeometryObject[];
  /**
   * Those of the scene's camera.
   */
  up: Triple;
}
export interface GeometryObject {
  color: Triple;
  look: ObjectLook;
  /**
   * To the world, column by column.
   */
  matrix: number[];
  name: string;
  shape: ObjectShape;
}
/**
 * A page of a path's events.
 */
export interface PathPage {
  /**
   * The events of the whole path, and the index of this page's first.
   */
  count: number;
  events: PathEvent[];
  first: number;
  lines: Lines;
  /**
   * Those of the whole path, defects first.
   */
  marks: PathMark[];
  /**
   * The largest factor of its heaviest contribution, in words.
   */
  reason: string | null;
  replay: string;
  sample: number;
  value: JsonRgb | null;
  vertices: Vertex[];
}
export interface PathEvent {
  direction: Triple | null;
  fields: [string, string][];
  name: string;
  note: string;
  summary: string;
  /**
   * The index among the page's vertices of the one where it happened.
   */
  vertex: number | null;
}
/**
 * Segments in the order of their events.
 */
export interface Lines {
  events: number[];
  kinds: string[];
  /**
   * The first hit. Points count from it, so that single precision will do in a far-away scene.
   */
  origin: Triple;
  /**
   * Six numbers for each segment.
   */
  points: number[];
}
/**
 * What a detector objects to in a path.
 */
export interface PathMark {
  detector: string;
  /**
   * For a leak, the open edge, and the ray that gets out.
   *
   * @minItems 2
   * @maxItems 2
   */
  edge: [Triple, Triple] | null;
  event: number;
  message: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  ray: [Triple, Triple] | null;
  severity: RowSeverity;
  /**
   * Those that are to blame.
   */
  triangles: [Triple, Triple, Triple][];
}
export interface Vertex {
  normal: Triple | null;
  object: string | null;
  position: Triple | null;
  shading_normal: Triple | null;
  /**
   * @minItems 3
   * @maxItems 3
   */
  triangle: [Triple, Triple, Triple] | null;
}
/**
 * What comes before the values of a layer.
 */
export interface PictureHead {
  /**
   * So many low bits of each float are left out.
   */
  shift: number;
}
/**
 * What `explain --json` says of a pixel, with a longer list of samples.
 */
export interface PixelDetails {
  blockers: BlockerCount[];
  /**
   * Of those, how many have light of each class. With it a report can count without tracing.
   */
  class_counts: {
    [k: string]: number;
  };
  classes: ClassShare[];
  dark_samples: number;
  fates: FateCount[];
  /**
   * The findings that count samples of this pixel.
   */
  findings: PixelFinding[];
  lights: LightShare[];
  /**
   * The samples that pass the filter.
   */
  matches: number;
  pixel: Pixel;
  /**
   * Those that were looked at, of `spp`.
   */
  samples: number;
  spp: number;
  top_samples: SampleRow[];
  unlit_samples: number;
  value: JsonRgb;
  /**
   * Why the filter can match nothing, if that is so.
   */
  warning: string | null;
}
/**
 * The dark samples whose way to a light one object blocked.
 */
export interface BlockerCount {
  /**
   * How many they are.
   */
  count: number;
  /**
   * The light.
   */
  light: string | null;
  /**
   * The same in words.
   */
  message: string;
  /**
   * The object.
   */
  object: string;
  /**
   * The command that shows that sample.
   */
  replay: string;
  /**
   * The lowest index among them.
   */
  sample: number;
}
/**
 * What one class of path gives to a pixel.
 */
export interface ClassShare {
  /**
   * What such light is called, as in "direct diffuse" or "caustic".
   */
  description: string;
  /**
   * A light path expression that matches this class and no other, if the events tell the class.
   */
  lpe: string | null;
  /**
   * That as a share of the pixel, unless it is no finite number.
   */
  share: number | null;
  /**
   * Its way in words, as in "camera > diffuse reflection > light".
   */
  steps: string | null;
  /**
   * Its part of the pixel's value.
   */
  value: JsonRgb;
}
/**
 * The dark samples that ended in one way.
 */
export interface FateCount {
  /**
   * How many they are.
   */
  count: number;
  /**
   * That way, such as `back-face` or `escaped`.
   */
  fate: string;
  /**
   * The same in words.
   */
  message: string;
  /**
   * The last object or medium that they met.
   */
  object: string | null;
  /**
   * The command that shows that sample.
   */
  replay: string;
  /**
   * The lowest index among them.
   */
  sample: number;
}
/**
 * A finding's samples in one pixel.
 */
export interface PixelFinding {
  count: number;
  detector: string;
  object: string | null;
  severity: RowSeverity;
}
/**
 * What one light gives to a pixel.
 */
export interface LightShare {
  /**
   * The light, if the events name it.
   */
  name: string | null;
  /**
   * That as a share of the pixel, unless it is no finite number.
   */
  share: number | null;
  /**
   * Its part of the pixel's value.
   */
  value: JsonRgb;
}
export interface SampleRow {
  advice: string[];
  class_values: JsonRgb[];
  /**
   * The classes of that light, the heaviest first, and how much each has.
   */
  classes: string[];
  /**
   * The detectors that mark it.
   */
  defects: string[];
  depth: number;
  end: string;
  lines: Lines;
  sample: number;
  /**
   * Its light that passes the filter.
   */
  value: JsonRgb;
}
/**
 * What the page needs first, and what changes as the render goes on.
 */
export interface State {
  /**
   * The samples behind the findings, once there are findings.
   */
  checked_samples: number | null;
  /**
   * The shell command that made the page.
   */
  command: string;
  /**
   * What a report of `trace` or `explain` opens on.
   */
  focus: Focus | null;
  /**
   * A report on frames from elsewhere has none.
   */
  frame: Frame | null;
  /**
   * Counts the times that this process has loaded the scene.
   */
  generation: number;
  has_model: boolean;
  /**
   * Differs between the processes that serve on one port in turn.
   */
  instance: string;
  known: KnownFields;
  legend: LegendEntry[];
  /**
   * What was dropped, approximated or cut off.
   */
  notes: string[];
  /**
   * The events on a page of a trace.
   */
  page: number;
  /**
   * The samples in each pixel of a report's picture, if they are fewer than those explained.
   */
  preview_spp: number | null;
  /**
   * Why the scene did not load again, or its render failed.
   */
  problem: string | null;
  progress: RenderProgress | null;
  /**
   * The name of the scene, the recording or the folder.
   */
  title: string;
  verdict: AliasSummary | null;
}
export interface Focus {
  pixel: Pixel;
  sample: number | null;
}
/**
 * The shape of the picture.
 */
export interface Frame {
  box: Corners;
  columns: number;
  layers: string[];
  /**
   * The samples so far, in all passes.
   */
  painted: number;
  rows: number;
  /**
   * The side of a cell, in pixels.
   */
  step: number;
}
/**
 * What the paths tell. A recording may leave out any of it, and unknown is not zero.
 */
export interface KnownFields {
  contributions: boolean;
  light: boolean;
  positions: boolean;
  scatters: boolean;
}
/**
 * A kind of segment, with its colour in sRGB.
 */
export interface LegendEntry {
  color: Triple;
  name: string;
}
export interface RenderProgress {
  is_busy: boolean;
  of: number;
  /**
   * Of the samples of all passes.
   */
  share: number;
  /**
   * The samples for each pixel in the current pass, and in the last.
   */
  spp: number;
}
/**
 * The outcome of grading a frame's aliasing.
 */
export interface AliasSummary {
  /**
   * The part of the frame that the maps cover.
   */
  box: Corners;
  /**
   * Names and values.
   */
  figures: [string, string][];
  /**
   * The first is shown first.
   */
  maps: AliasMap[];
  /**
   * Why.
   */
  message: string;
  /**
   * Why the values of the report's paths are not those that were graded, if they are not.
   */
  paths_note: string | null;
  /**
   * How it is coloured.
   */
  severity: Tone;
  /**
   * The worst first.
   */
  spots: AliasRegion[];
  /**
   * Such as `PASS`.
   */
  word: string;
}
/**
 * A picture of a measurement.
 */
export interface AliasMap {
  caption: string;
  name: string;
  url: string;
}
/**
 * A region that a measurement blames.
 */
export interface AliasRegion {
  box: Corners;
  details: string;
  /**
   * Its middle, whose paths the report holds.
   */
  pixel: Pixel;
  title: string;
}
