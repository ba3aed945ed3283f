/** The practical score, under weights that the reader sets. */
import { columns } from "@lgeneral-bench/leaderboard";
import { DataTable } from "@lgeneral-bench/leaderboard/internal/react";
import { type PracticalWeights, weighPractical } from "@lgeneral-bench/scorer";
import type { DetailRow } from "@lgeneral-bench/scorer/internal";
import type { ReactElement } from "react";
import { percent } from "../format.js";
import { Button } from "../ui/buttons.js";
import { useStored } from "../ui/useStored.js";
import { nameColumn } from "./nameColumn.js";

const PARTS = ["performance", "reliability", "speed"] as const;
const COLUMNS = [
  nameColumn<DetailRow>(({ games }) => games),
  ...columns.PRACTICAL_COLUMNS,
  columns.GAMES,
  ...columns.GAME_COLUMNS,
];

export function PracticalScore({
  rows,
  defaults,
}: {
  rows: DetailRow[];
  defaults: PracticalWeights;
}): ReactElement {
  const [weights = defaults, setWeights] = useStored<PracticalWeights>("weights");
  const totalOf = (each: PracticalWeights): number =>
    PARTS.reduce((sum, part) => sum + each[part], 0);
  const weighed = rows
    .map((row) => ({
      ...row,
      practical: row.practical && {
        ...row.practical,
        score: weighPractical(row.practical, weights),
      },
    }))
    .sort((a, b) => (b.practical?.score ?? -1) - (a.practical?.score ?? -1));
  return (
    <section className="card">
      <div className="heading">
        <h2>Practical score</h2>
        <div className="actions">
          <Button disabled={weights === defaults} onClick={() => setWeights(undefined)}>
            Usual weights
          </Button>
        </div>
      </div>
      <div className="weights">
        {PARTS.map((part) => (
          <label key={part}>
            <span className="spread">
              {part} <b>{percent(weights[part] / totalOf(weights))}</b>
            </span>
            <input
              type="range"
              min={0}
              max={100}
              step={5}
              value={weights[part]}
              onChange={(event) => {
                const next = { ...weights, [part]: event.target.valueAsNumber };
                if (totalOf(next) > 0) setWeights(next);
              }}
            />
          </label>
        ))}
      </div>
      <DataTable label="Practical score" rows={weighed} columns={COLUMNS} sortable />
      <small>
        For choosing a model to run. It is not the ranking: passing at once earns at least 40.
      </small>
    </section>
  );
}
