// What the page or the build asks of the kernel, and the events that come back. All of it is JSON.

import type { Chart } from "./chart-spec";

/** A file of the built site that the loader can fetch. Its path, from the runtime folder, names its content. */
export interface Asset {
  path: string;
  size: number;
  unpackedSize: number;
}

/** Pyodide's script and wasm, the modules needed to start, and the whole standard library. */
export type RuntimeAssets = Record<"pyodide" | "wasm" | "startup" | "library", Asset>;

/** A wheel that a page may import from, and the names of the wheels that it needs in turn. */
export interface Wheel {
  name: string;
  fileName: string;
  imports: string[];
  needs: string[];
  asset: Asset;
}

/** What a page's cells can import and open. `files` is keyed by the path given to `open()`. */
export interface Resources {
  wheels: Wheel[];
  files: Record<string, Asset>;
}

/** The seed, clock readings and typed answers of one run of a cell. Only the kernel looks inside. */
export type Journal = Record<string, unknown>;

export interface CellSource {
  key: string;
  /** How messages name this cell. */
  label: string;
  source: string;
  /** False for an earlier cell that runs only for its variables: it sends no output and asks for nothing it has an answer to. */
  shown: boolean;
  /** A declared error or an exercise: its failure does not block later cells. */
  mayFail: boolean;
  /** Given to repeat an earlier run's random numbers and answers. */
  journal?: Journal;
}

export interface RunRequest {
  /** `check` and `trace` apply to the last cell. */
  mode: "run" | "check" | "trace";
  /** One cell, or a group from its top. They share fresh globals. */
  cells: CellSource[];
  resources: Resources;
  check?: string;
  /** The learner's own files by name, in base64. `null` stands for those of this worker's last run. */
  uploads?: Record<string, string> | null;
  /** The build fixes this so that the same lesson gives the same site. */
  seed?: number;
}

/** Names that can follow `source` at `offset`, and the signature of the call around it. */
export interface HintRequest {
  mode: "hint";
  key: string;
  source: string;
  offset: number;
}

export type Request = RunRequest | HintRequest;

/** An entry of the interface text table, with the values for its `{placeholders}`. */
export interface Phrase {
  key: string;
  values?: Record<string, string | number>;
}

export type Status = "done" | "error" | "stopped";

/** What a picture or table will take: a width in pixels and its ratio to the height, or so many rows. */
export type Room = Partial<Record<"width" | "ratio" | "rows", number>>;

/** What a cell's output area shows, in order. */
export type OutputEvent =
  /** Plain text. With `replace`, it takes the place of what this stream has just written since a newline. */
  | { type: "text"; stream: "stdout" | "stderr" | "answer"; text: string; replace?: true }
  | { type: "value"; text: string }
  | { type: "rich"; format: "html" | "svg" | "png"; data: string; text: string; room?: Room }
  | { type: "chart"; chart: Chart }
  | { type: "file"; name: string; data: string }
  | { type: "note"; phrase: Phrase }
  /** The end of an output too long to keep. Each one replaces the one before it. */
  | { type: "tail"; omitted: { lines: number; characters: number; charts: number }; events: OutputEvent[] }
  | {
      type: "error";
      name: string;
      message: string;
      traceback: string;
      /** The line to mark, in the cell with this key. */
      place?: { key: string; line: number };
      explanation?: Phrase;
    };

/**
 * Each cell that runs, shown or not, sends `begin`, its output, then `end`. When an earlier cell
 * blocks the group, the last cell still gets a `begin`, an `error` that names that cell, and an `end`.
 */
export type KernelEvent =
  | OutputEvent
  | { type: "begin"; key: string }
  | { type: "end"; key: string; status: Status; journal?: Journal }
  /** Waits for an answer. The prompt came before as text; the answer comes back as `answer` text. */
  | { type: "input" }
  /** What the run is waiting for, such as a package; no phrase means that it goes on. */
  | { type: "loading"; phrase?: Phrase; fraction?: number }
  /** Sent before the last cell's `end`. */
  | { type: "check"; passed: boolean; feedback: (Phrase | string)[] }
  | { type: "trace"; recording: unknown }
  | { type: "hint"; names: { name: string }[]; signature?: string };
