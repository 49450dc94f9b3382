// One press of Run: sends a cell, with those before it in its group, and hands each its own events.

import type { CellSource, KernelEvent, RunRequest, Status } from "../../protocol";
import { own } from "../files/own";
import { announce, summary } from "../output/announce";
import type { Output } from "../output/output";
import { python, type Run } from "../python/python";
import { currentLesson } from "../site";
import { phrase, text } from "../text";
import type { Cell } from "./cell";
import { basisOf, chainTo, sourcesFor } from "./group";
import { reveal } from "./reveal";

export interface RunOptions {
  mode?: RunRequest["mode"];
  /** Gets every event of the run, those of earlier cells too, and the code that was sent for each cell. */
  onEvent?: (event: KernelEvent, sources: string[]) => void;
  /** For controls: the old output stays until the new one is complete, and nothing is announced. */
  keepOutput?: boolean;
  /** For Run all: earlier cells run anew and show their output, as if each had been pressed. */
  wholeGroup?: boolean;
}

export class CellRun {
  /** The run that Python is busy with. */
  static underWay?: CellRun;

  readonly finished: Promise<Status>;
  private readonly chain: Cell[];
  private sent = new Map<Cell, CellSource>();
  private filesSent = "";
  private job?: Run;
  private stopWaiting?: () => void;
  private running?: Cell;
  /** Cells whose new output has begun and not ended. */
  private readonly open = new Set<Cell>();
  private explained = false;
  /** From when Python takes the run until it has finished with it. */
  private inPython = false;
  private abandoned = false;
  private status: Status = "stopped";
  private readonly endings: Promise<void>[] = [];

  constructor(
    readonly cell: Cell,
    readonly options: RunOptions,
  ) {
    this.chain = chainTo(cell);
    // A run of an earlier cell that is yet to end will decide that cell's random numbers and answers.
    const earlier = this.chain.flatMap((other) =>
      other !== cell && other.active ? [other.active.finished] : [],
    );
    cell.claim(this);
    if (options.wholeGroup) for (const other of this.chain) if (!other.active) other.claim(this);
    this.finished = this.perform(earlier);
  }

  stop(): void {
    // A run that is waiting, for Python or for the script that draws its charts, leaves the output as it is.
    if (this.inPython) this.job?.stop();
    else this.abandon();
  }

  /** Whether a cell's old output is already giving way, so that marking it out of date would only flicker. */
  supersedes(cell: Cell): boolean {
    return Boolean(this.options.keepOutput) || this.open.has(cell);
  }

  /** Stops, and lets go of its cells at once, for a newer run or Reset to take. */
  abandon(): void {
    this.abandoned = true;
    this.stopWaiting?.();
    this.job?.stop();
    for (const { spec } of this.open) this.end({ type: "end", key: spec.key, status: "stopped" });
    for (const cell of this.chain) cell.release(this, cell === this.cell ? "stopped" : undefined);
  }

  private async perform(earlier: Promise<Status>[]): Promise<Status> {
    if (earlier.length) await this.waitFor(Promise.all(earlier), text("python.queued"));
    const reading = !this.abandoned && own.read();
    if (reading) await this.waitFor(reading, text("files.reading"));
    if (!this.abandoned) {
      const { mode = "run", wholeGroup = false } = this.options;
      const cells = sourcesFor(this.chain, wholeGroup);
      this.sent = new Map(this.chain.map((cell, index) => [cell, cells[index]]));
      this.filesSent = own.edition;
      const resources = currentLesson()?.resources ?? { wheels: [], files: {} };
      const check = mode === "check" ? this.cell.spec.check : undefined;
      const uploads = own.uploads(resources.files);
      this.job = python.run({ mode, cells, resources, check, uploads }, (event) => this.hear(event));
      await this.job.finished;
      this.inPython = false;
      await Promise.all(this.endings);
    }
    if (CellRun.underWay === this) CellRun.underWay = undefined;
    for (const cell of this.chain) cell.release(this, cell === this.cell ? this.status : undefined);
    const { mode = "run", keepOutput, wholeGroup } = this.options;
    if (!this.abandoned && mode === "run" && !keepOutput && !wholeGroup) {
      announce(`${text(`cell.${this.status}`)} ${summary(this.cell.output.box)}`);
      // Safari leaves the focus on the body when a button is clicked.
      const focused = document.activeElement;
      if (focused === document.body || this.cell.contains(focused)) reveal(this.cell.output.box);
    }
    return this.status;
  }

  private waitFor(awaited: Promise<unknown>, message: string): Promise<void> {
    this.cell.progress(this, "loading", { message });
    return new Promise((resolve) => {
      this.stopWaiting = resolve;
      void awaited.then(() => resolve());
    });
  }

  /** The cell that shows what is happening now: the one that is running, or else the one that was pressed. */
  private get showing(): Cell {
    return this.running && this.sent.get(this.running)?.shown ? this.running : this.cell;
  }

  private hear(event: KernelEvent): void {
    if (this.abandoned) return;
    switch (event.type) {
      case "begin":
        this.begin(this.find(event.key));
        break;
      case "end":
        this.end(event);
        break;
      case "loading":
        this.loading(event);
        break;
      case "input":
        this.ask();
        break;
      case "check":
      case "trace":
      case "hint":
        break;
      default:
        if (event.type === "error") {
          this.explained = event.name !== "DownloadError";
          if (event.place) this.markError(event.place);
        }
        this.outputOf(this.showing).add(event);
    }
    this.options.onEvent?.(
      event,
      Array.from(this.sent.values(), ({ source }) => source),
    );
  }

  private find(key: string): Cell | undefined {
    return this.chain.find((cell) => cell.spec.key === key);
  }

  private markError({ key, line }: { key: string; line: number }): void {
    const cell = this.find(key);
    // After an edit, that number may belong to another line.
    if (cell && cell.source === this.sent.get(cell)?.source) cell.markError(line);
  }

  /** Begun once, so that an unshown cell's question stays in the output of the cell that was pressed. */
  private outputOf(cell: Cell): Output {
    if (!this.open.has(cell)) {
      this.open.add(cell);
      cell.markError(undefined);
      cell.output.begin("live", Boolean(this.options.keepOutput));
    }
    return cell.output;
  }

  private begin(cell: Cell | undefined): void {
    this.running = cell;
    this.explained = false;
    if (cell && this.sent.get(cell)?.shown) {
      if (!cell.active) cell.claim(this);
      this.outputOf(cell);
      cell.progress(this, "running");
    }
    this.cell.progress(this, "running");
  }

  private end({ key, status, journal }: Extract<KernelEvent, { type: "end" }>): void {
    const cell = this.find(key);
    const sent = cell && this.sent.get(cell);
    if (!cell || !sent) return;
    this.running = undefined;
    // What that cell shows still comes from its run before this one.
    if (!sent.shown && status === "stopped") return;
    cell.last = { source: sent.source, status, journal, chance: journal ? JSON.stringify(journal) : "" };
    if (cell === this.cell) this.status = status;
    if (!this.open.delete(cell)) return;
    const chain = this.chain.slice(0, this.chain.indexOf(cell) + 1);
    const basis = basisOf(chain, this.filesSent, (earlier) => this.sent.get(earlier)?.source ?? "");
    // A failure to load or a crash is not the code's doing, and may not happen twice.
    const drawn = cell.conclude(basis, status === "error" && !this.explained);
    this.endings.push(cell === this.cell ? drawn : drawn.then(() => cell.release(this, status)));
  }

  private loading(event: Extract<KernelEvent, { type: "loading" }>): void {
    if (!event.phrase) {
      this.inPython = true;
      CellRun.underWay = this;
    }
    const behindAnother = event.phrase?.key === "python.queued" && !this.options.wholeGroup;
    const wait = event.phrase && {
      message: phrase(event.phrase),
      fraction: event.fraction,
      skip: behindAnother ? () => CellRun.underWay?.stop() : undefined,
    };
    for (const cell of new Set([this.showing, this.cell]))
      cell.progress(this, wait ? "loading" : "running", wait);
  }

  private ask(): void {
    const cell = this.showing;
    this.outputOf(cell).ask((typed) => {
      for (const waiting of [cell, this.cell]) waiting.progress(this, "running");
      this.job?.answer(typed);
    });
    for (const waiting of [cell, this.cell])
      waiting.progress(this, "waiting", { message: text("cell.waiting") });
  }
}
