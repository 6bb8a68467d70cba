// The answers that crates/report/src gives.

export type Triple = [number, number, number];
export type Triangle = [Triple, Triple, Triple];
export type Pixel = [number, number];
/** Left, top, right and bottom in the whole frame, the ends excluded. */
export type Box = [number, number, number, number];
/** NaN and infinity are words. */
export type Rgb = (number | string)[];
export type Severity = "defect" | "allowed" | "advice" | "fine";

export interface State {
  title: string;
  command: string;
  notes: string[];
  legend: { name: string; color: Triple }[];
  /** The events on a page of a trace. */
  page: number;
  frame?: Frame;
  checked_samples?: number | null;
  has_model?: boolean;
  generation?: number;
  problem?: string | null;
  progress?: { spp: number; of: number; share: number; is_busy: boolean } | null;
  focus?: { pixel: Pixel; sample: number | null };
  verdict?: Verdict;
}

export interface Frame {
  box: Box;
  /** The side of a cell, in pixels. */
  step: number;
  columns: number;
  rows: number;
  layers: string[];
  painted: number;
}

export interface Verdict {
  word: string;
  severity: Severity;
  message: string;
  figures: [string, string][];
  box: Box;
  maps: { name: string; caption: string; url: string }[];
  spots: { title: string; details: string; box: Box; pixel: Pixel }[];
}

export interface Findings {
  samples: number;
  buggy_samples: number;
  findings: Finding[];
  skipped: { detector: string; reason: string }[];
}

export interface Finding {
  detector: string;
  object: string | null;
  severity: Severity;
  count: number;
  symptom: string;
  cause: string | null;
  follows: string | null;
  primitives: number[];
  triangles: Triangle[];
  examples: { pixel: Pixel; sample: number; event: number }[];
}

export interface Heat {
  steps: number[];
  counts: number[];
}

export interface Lines {
  origin: Triple;
  /** Six numbers for each segment, counted from the origin. */
  points: number[];
  kinds: string[];
  events: number[];
}

export interface Explanation {
  pixel: Pixel;
  value: Rgb;
  /** Those that were looked at, of `spp`. */
  samples: number;
  spp: number;
  matches: number;
  dark_samples: number;
  lights: { name: string | null; share: number | null }[];
  classes: { lpe: string | null; description: string; share: number | null }[];
  blockers: Tally[];
  fates: Tally[];
  top_samples: Sample[];
}

export interface Tally {
  message: string;
  count: number;
  sample: number;
}

export interface Sample {
  sample: number;
  value: Rgb;
  depth: number;
  end: string;
  classes: string[];
  defects: string[];
  lines: Lines;
}

export interface Path {
  pixel: Pixel;
  sample: number;
  value: Rgb | null;
  reason: string | null;
  replay: string;
  /** The events of the whole path, and the index of this page's first. */
  count: number;
  first: number;
  events: PathEvent[];
  vertices: Vertex[];
  marks: { event: number; detector: string; severity: Severity; message: string }[];
  lines: Lines;
}

export interface PathEvent {
  name: string;
  summary: string;
  note: string;
  fields: [string, string][];
  vertex: number | null;
  direction: Triple | null;
}

export interface Vertex {
  position: Triple | null;
  object?: string | null;
  normal?: Triple | null;
  shading_normal?: Triple | null;
  triangle?: Triangle | null;
}

export interface Model {
  objects: ModelObject[];
  /** The vertices and the triangles of each. */
  meshes: [number, number][];
  notes: string[];
  up: Triple;
  eye: Triple;
}

export interface ModelObject {
  name: string;
  /** A number is the index of a mesh. */
  shape: "sphere" | "disk" | number;
  look: "solid" | "clear" | "lamp";
  color: Triple;
  matrix: number[];
}

export interface Packet<Head> {
  head: Head;
  words: Uint32Array;
}
