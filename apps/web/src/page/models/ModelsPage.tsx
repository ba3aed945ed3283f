/** The leaderboard, the practical score and the comparison of models. */

import { divisionTitle } from "@lgeneral-bench/leaderboard";
import { describeConditions } from "@lgeneral-bench/leaderboard/internal";
import { DivisionView } from "@lgeneral-bench/leaderboard/internal/react";
import type { TableRow } from "@lgeneral-bench/scorer";
import type { ReactElement } from "react";
import { Link } from "wouter";
import type { ModelsView } from "../../contract.js";
import { useApi } from "../api.js";
import { SelectField } from "../ui/fields.js";
import { ErrorNote, Waiting } from "../ui/states.js";
import { useStored } from "../ui/useStored.js";
import { ComparisonView } from "./Comparison.js";
import { nameColumn } from "./nameColumn.js";
import { PracticalScore } from "./PracticalScore.js";

const NAME = nameColumn<TableRow>(({ games }) => games);

export default function ModelsPage(): ReactElement {
  const { data, error } = useApi<ModelsView>("/models");
  const [chosen, setChosen] = useStored<string>("division");
  if (!data) return <Waiting error={error} what="the results" />;
  const { divisions, comparison } = data;
  const division = divisions.find(({ id }) => id === chosen) ?? divisions[0];
  const options = divisions.map((each) => ({
    value: each.id,
    label: `${divisionTitle(each)} · ${describeConditions(each)}`,
  }));
  return (
    <div className="page">
      <div className="heading">
        <h1>{division ? divisionTitle(division) : "Models"}</h1>
        <small>{division && describeConditions(division)}</small>
      </div>
      {divisions.length > 1 && (
        <SelectField
          label="Results that can be compared"
          options={options}
          value={division?.id}
          onChange={setChosen}
        />
      )}
      <ErrorNote error={error} />
      {comparison.length === 0 && (
        <p className="muted">
          No model has played here yet, so these are the reference players.{" "}
          <Link href="/suites">Set up a suite</Link> to add one. Dry runs never count.
        </p>
      )}
      {division && <DivisionView division={division} nameColumn={NAME} />}
      {division && division.details.length > 0 && (
        <PracticalScore rows={division.details} defaults={data.practical_weights} />
      )}
      {comparison.length > 0 && <ComparisonView rows={comparison} />}
    </div>
  );
}
