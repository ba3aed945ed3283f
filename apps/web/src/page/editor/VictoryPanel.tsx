/** A scenario's victory conditions. */
import type { Scenario } from "@lgeneral-bench/scenarios";
import type { VictoryCondition } from "@lgeneral-bench/scenarios/internal";
import type { ReactElement } from "react";
import { binder, type Option, SelectField, TextField } from "../ui/fields.js";
import { ItemList } from "../ui/ItemList.js";
import { TestFields } from "./TestFields.js";
import type { Edit } from "./useDraft.js";

type Outcome = Scenario["victory"]["otherwise"];

const CHECKS = [
  { value: "every_turn", label: "Throughout the game" },
  { value: "last_turn", label: "After the last turn" },
] as const;
const GROUPS = [
  ["all", "If all of these hold"],
  ["any", "And one of these"],
] as const;

function OutcomeFields<T extends Outcome>({
  outcome,
  sides,
  onChange,
}: {
  outcome: T;
  sides: Option<string>[];
  onChange(outcome: T): void;
}): ReactElement {
  const field = binder<Outcome>(outcome, (next) =>
    onChange({ ...outcome, ...next, winner: next.winner ?? null }),
  );
  return (
    <>
      <SelectField
        label="Winner"
        placeholder="Draw"
        options={sides}
        {...field("winner")}
        value={outcome.winner ?? undefined}
      />
      <TextField label="Label" {...field("label")} />
      <TextField wide label="Message" {...field("message")} />
    </>
  );
}

export function VictoryPanel({ scenario, edit }: { scenario: Scenario; edit: Edit }): ReactElement {
  const { victory } = scenario;
  const field = binder(victory, (next) => edit((draft) => Object.assign(draft, { victory: next })));
  const sides = scenario.sides.map(({ id, name }) => ({ value: id, label: name }));
  const side = sides[0]?.value ?? "";
  const test = { test: "control_all_hexes", side } as const;
  const blank: VictoryCondition = {
    label: "victory",
    message: "",
    winner: side,
    all: [test],
    any: [],
  };
  return (
    <>
      <SelectField label="Check" options={CHECKS} {...field("check")} />
      <h2>The first that holds decides</h2>
      <ItemList
        noun="condition"
        items={victory.conditions}
        blank={blank}
        onChange={field("conditions").onChange}
      >
        {(condition, onChange) => (
          <>
            <OutcomeFields outcome={condition} sides={sides} onChange={onChange} />
            {GROUPS.map(([group, legend]) => (
              <fieldset key={group} className="field whole">
                <legend>{legend}</legend>
                <ItemList
                  noun="test"
                  items={condition[group]}
                  blank={test}
                  onChange={(tests) => onChange({ ...condition, [group]: tests })}
                >
                  {(each, onTest) => (
                    <TestFields test={each} scenario={scenario} onChange={onTest} />
                  )}
                </ItemList>
              </fieldset>
            ))}
          </>
        )}
      </ItemList>
      <h2>Otherwise</h2>
      <div className="fields two">
        <OutcomeFields
          outcome={victory.otherwise}
          sides={sides}
          onChange={field("otherwise").onChange}
        />
      </div>
    </>
  );
}
