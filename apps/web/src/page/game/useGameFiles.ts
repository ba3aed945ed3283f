/** Loads a game's record and transcript, and follows them while they grow. */
import type { Recording } from "@lgeneral-bench/board";
import { parseRecordHeader, parseRecordStep } from "@lgeneral-bench/client";
import { useEffect, useState } from "react";
import type { Tail, TranscriptEntry } from "../../contract.js";
import { call, LIVE_MS } from "../api.js";

interface Followed<T> {
  /** Undefined until the first answer. */
  value?: T;
  error?: Error;
}

/** `fold` adds new lines to the value. The file is read once more after `live` has ended. */
function useTail<Line, T>(
  path: string,
  live: boolean,
  empty: T,
  fold: (value: T, lines: Line[]) => T,
): Followed<T> {
  const [followed, setFollowed] = useState<Followed<T>>({});
  const [cursor] = useState({ from: 0, value: empty });
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let stopped = false;
    async function read(): Promise<void> {
      try {
        const { lines, next, restarted, more } = await call<Tail<Line>>(
          "GET",
          `${path}?from=${cursor.from}`,
        );
        if (stopped) return;
        if (restarted || lines.length > 0)
          cursor.value = fold(restarted ? empty : cursor.value, lines);
        cursor.from = next;
        const { value } = cursor;
        setFollowed((old) => (old.value === value && !old.error ? old : { value }));
        if (more) return read();
      } catch (error) {
        setFollowed((old) => ({ ...old, error: error as Error }));
      }
      if (live && !stopped) timer = setTimeout(read, LIVE_MS / 2);
    }
    void read();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [path, live, cursor, empty, fold]);
  return followed;
}

function foldRecord(record: Recording | null, lines: string[]): Recording | null {
  const [first, ...rest] = lines;
  if (record)
    return {
      header: record.header,
      steps: [...record.steps, ...lines.map((line) => parseRecordStep(line))],
    };
  return first ? foldRecord({ header: parseRecordHeader(first), steps: [] }, rest) : null;
}

function foldTranscript(entries: TranscriptEntry[], lines: TranscriptEntry[]): TranscriptEntry[] {
  const all = [...entries];
  for (const entry of lines) {
    if (entry.type === "rewind") all.splice(entry.keep);
    else all.push(entry);
  }
  return all;
}

const NO_ENTRIES: TranscriptEntry[] = [];

/** Null if the game has not begun. */
export function useRecord(id: string, live: boolean): Followed<Recording | null> {
  return useTail(`/games/${id}/record`, live, null, foldRecord);
}

export function useTranscript(id: string, live: boolean): Followed<TranscriptEntry[]> {
  return useTail(`/games/${id}/transcript`, live, NO_ENTRIES, foldTranscript);
}
