/** Reads the folder's runs, and plays those that the app starts or resumes. */
import { publishFolder } from "@lgeneral-bench/publish";
import { localOrigin, type Run, resumeRun, type Suite, startRun } from "@lgeneral-bench/runner";
import { control, type RunStatus, StatusReader } from "@lgeneral-bench/runner/folder";
import type { DriveOptions } from "@lgeneral-bench/runner/internal";
import type { ControlCommand } from "@lgeneral-bench/runner/internal/folder";
import type { GameResult } from "@lgeneral-bench/scorer";
import type { Notice } from "../contract.js";

const ORIGIN = "ui";
const KEPT_NOTICES = 30;
const IN_PROCESS_AGENTS = ["pi", "dummy", "bot"];

export class Runs {
  /** By run: why the app could not go on with it. */
  readonly faults = new Map<string, string>();
  /** By run. */
  readonly notices = new Map<string, Notice[]>();
  readonly #reader: StatusReader;
  readonly #stopping = new AbortController();
  readonly #driving = new Set<Promise<void>>();
  /** The runs that are being resumed, and do not yet show as played. */
  readonly #resuming = new Set<string>();
  #reading: Promise<RunStatus[]> | undefined;

  constructor(private readonly folder: { dir: string; data?: string | undefined }) {
    this.#reader = new StatusReader(folder.dir);
  }

  /** Requests that come together share one read. */
  read(): Promise<RunStatus[]> {
    this.#reading ??= this.#reader.read().finally(() => {
      this.#reading = undefined;
    });
    return this.#reading;
  }

  /** The standing result of each game, by id. */
  results(): ReadonlyMap<string, GameResult> {
    return this.#reader.results.refresh().byId;
  }

  async start(suite: Suite, budget: number | undefined): Promise<string> {
    const notices: Notice[] = [];
    const run = await startRun({ ...this.#options(notices), suite, budget, origin: ORIGIN });
    this.notices.set(run.id, notices);
    this.#drive(run.id, Promise.resolve(run));
    return run.id;
  }

  async control(
    command: ControlCommand,
    target: string,
    budget: number | null | undefined,
  ): Promise<void> {
    const controlled = await control({ dir: this.folder.dir, command, target, budget });
    if (command !== "resume" && command !== "retry") return;
    const idle = controlled.filter(({ driven }) => !driven).map(({ run }) => run);
    for (const run of await this.read()) if (idle.includes(run.id)) this.#resume(run);
  }

  /**
   * Takes up the runs that the app was playing when it last stopped. A folder's own word is not
   * enough: one that was copied or merged from elsewhere would spend this user's money unasked.
   */
  async continueOwn(): Promise<void> {
    for (const run of await this.read()) {
      if (run.origin !== ORIGIN || run.state !== "stopped") continue;
      if (localOrigin(this.folder.dir, run.id) === ORIGIN) this.#resume(run);
    }
  }

  /** Leaves every run ready to continue. */
  async close(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(this.#driving);
    this.#reader.close();
  }

  #options(notices: Notice[]): DriveOptions {
    return {
      ...this.folder,
      signal: this.#stopping.signal,
      onEvent: (event) => {
        if (event.type !== "notice") return;
        notices.unshift({ time: new Date().toISOString(), message: event.message });
        notices.splice(KEPT_NOTICES);
      },
    };
  }

  #resume({ id, games }: RunStatus): void {
    if (this.#resuming.has(id)) return;
    const notices = this.notices.get(id) ?? [];
    this.notices.set(id, notices);
    if (games.every(({ entry }) => IN_PROCESS_AGENTS.includes(entry.agent)))
      this.#drive(id, resumeRun({ ...this.#options(notices), run: id }));
    else
      this.faults.set(
        id,
        `This run has an agent of your own, and a page starts no command. In a terminal: lgeneral-bench resume ${id}`,
      );
  }

  #drive(id: string, starting: Promise<Run>): void {
    this.faults.delete(id);
    this.#resuming.add(id);
    const done: Promise<void> = starting
      .finally(() => this.#resuming.delete(id))
      .then(async (run) => {
        const { results } = await run.done;
        if (results.length > 0 && !this.#stopping.signal.aborted)
          await publishFolder(this.folder.dir);
      })
      .catch((error: Error) => void this.faults.set(id, error.message))
      .finally(() => this.#driving.delete(done));
    this.#driving.add(done);
  }
}
