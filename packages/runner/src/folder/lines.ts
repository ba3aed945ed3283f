/** Reads the files of lines in a results folder, and checks each line. */
import { statSync } from "node:fs";
import { readLines } from "@lgeneral-bench/core";
import { endOfLines, rawLines } from "@lgeneral-bench/core/line-files";
import type { z } from "zod";
import { checkStored } from "./files.js";

/** Reads a file's lines, and on each later call only those that were added. */
export class LineReader<T> {
  /** The numbers of the lines that the last read left out, as torn by a crash. */
  torn: number[] = [];
  /** The number of the line that was read last, from 1. */
  line = 0;
  private newlines = 0;
  private offset = 0;
  private inode: number | undefined;

  constructor(
    readonly path: string,
    private readonly schema: z.ZodType<T>,
    /** Called when the file was replaced or cut, before it is read again from its start. */
    private readonly onRestart: () => void = () => {},
  ) {}

  /** A bad line throws, on every call. A whole line that is not `wanted` is not even parsed. */
  *read(wanted?: (line: Buffer) => boolean): Generator<T> {
    const { size = 0, ino } = statSync(this.path, { throwIfNoEntry: false }) ?? {};
    if (size < this.offset || (this.offset > 0 && ino !== this.inode)) {
      this.offset = this.newlines = 0;
      this.onRestart();
    }
    this.inode = ino;
    this.torn = [];
    if (size === this.offset) return;
    for (const bytes of rawLines(this.path, this.offset)) {
      if (wanted && bytes.at(-1) === 0x0a && !wanted(bytes)) {
        this.offset += bytes.length;
        this.newlines++;
        continue;
      }
      const values: T[] = [];
      let isUnfinished = false;
      for (const { number, value, torn } of readLines(bytes.toString())) {
        this.line = this.newlines + number;
        isUnfinished = torn;
        if (torn) this.torn.push(this.line);
        else values.push(checkStored(value, this.schema, `${this.path}, line ${this.line}`));
      }
      // The rest of a line that stops short may yet be written.
      this.offset += isUnfinished ? endOfLines(bytes) : bytes.length;
      if (bytes.at(-1) === 0x0a) this.newlines++;
      yield* values;
    }
  }
}
