/** A model's figures for each turn, as charts and as CSV. */
import type { ReplayView } from "@lgeneral-bench/board";
import { standing, type TurnMetrics } from "@lgeneral-bench/scorer";
import { countRefused, totalTokens } from "@lgeneral-bench/scorer/internal";
import { Download } from "lucide-react";
import type { ReactElement } from "react";
import type { TranscriptEntry } from "../../contract.js";
import { compact, duration, percent } from "../format.js";
import { type Bar, TurnChart } from "./TurnChart.js";

const FIGURES: [
  name: string,
  value: (turn: TurnMetrics) => number,
  format: (value: number) => string,
][] = [
  ["Time", ({ seconds }) => seconds, duration],
  ["Tokens", ({ tokens }) => totalTokens(tokens), compact],
  ["Calls", ({ calls }) => calls, String],
  ["Errors", countRefused, String],
  ["Repeats", ({ repeats }) => repeats, String],
];

interface TurnFiguresProps {
  id: string;
  side: string;
  entries: TranscriptEntry[];
  view: ReplayView;
}

export default function TurnFigures({ id, side, entries, view }: TurnFiguresProps): ReactElement {
  const own = entries.filter((entry) => entry.side === side);
  const starts = new Map(
    own.flatMap((entry) => (entry.type === "turn_start" ? [[entry.turn, entry]] : [])),
  );
  const ended = own.flatMap((entry) => (entry.type === "turn_end" ? entry.metrics : []));
  const standings = ended.map(
    ({ turn }): Bar => ({ turn, value: standing(starts.get(turn)?.facts ?? {}, side) }),
  );
  const shared = {
    current: view.position.turn,
    onTurn: (turn: number) => view.goTo(starts.get(turn)?.step ?? 0),
  };
  if (ended.length === 0)
    return (
      <p className="panel-body muted">Figures appear when the model has ended its first turn.</p>
    );
  return (
    <div className="panel-body">
      <TurnChart name="Standing" bars={standings} most={1} format={percent} {...shared} />
      {FIGURES.map(([name, value, format]) => (
        <TurnChart
          key={name}
          name={name}
          bars={ended.map((turn) => ({ turn: turn.turn, value: value(turn) }))}
          format={format}
          {...shared}
        />
      ))}
      <a className="button" href={`/api/games/${id}/turns.csv`} download={`${id}.csv`}>
        <Download /> Download CSV
      </a>
    </div>
  );
}
