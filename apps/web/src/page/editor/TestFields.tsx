/** One test of a victory condition. */
import { formatHex, type Hex, parseHex, type Scenario } from "@lgeneral-bench/scenarios";
import type { ScenarioVictoryTest } from "@lgeneral-bench/scenarios/internal";
import type { ReactElement } from "react";
import { CheckList, NumberField, SelectField, TextField } from "../ui/fields.js";

const NAMES: Record<ScenarioVictoryTest["test"], string> = {
  control_all_hexes: "Holds every objective",
  control_hex: "Holds a flag",
  control_hex_num: "Holds so many objectives",
  more_objectives: "Has more objectives",
  more_units: "Has more units",
  turns_left: "So many turns are left",
  units_killed: "Has destroyed tagged units",
  units_saved: "Has kept tagged units",
  units_escaped: "Tagged units have escaped",
  always: "Always",
};

function blankTest(test: ScenarioVictoryTest["test"], side: string, at: Hex): ScenarioVictoryTest {
  switch (test) {
    case "always":
      return { test };
    case "turns_left":
      return { test, count: 1 };
    case "control_hex":
      return { test, side, at };
    case "control_hex_num":
      return { test, side, count: 1 };
    case "units_killed":
    case "units_saved":
      return { test, side, tag: "" };
    case "units_escaped":
      return { test, side, tag: "", hexes: [at], remove: false };
    default:
      return { test, side };
  }
}

export function TestFields({
  test,
  scenario,
  onChange,
}: {
  test: ScenarioVictoryTest;
  scenario: Scenario;
  onChange(test: ScenarioVictoryTest): void;
}): ReactElement {
  const kinds = (Object.keys(NAMES) as ScenarioVictoryTest["test"][]).map((value) => ({
    value,
    label: NAMES[value],
  }));
  const sides = scenario.sides.map(({ id, name }) => ({ value: id, label: name }));
  const flags = scenario.flags.map(({ at }) => formatHex(at));
  const side = ("side" in test ? test.side : undefined) ?? sides[0]?.value ?? "";
  const hexesOf = (texts: string[]): Hex[] => texts.map((text) => parseHex(text) as Hex);
  return (
    <>
      <SelectField
        wide
        label="Test"
        options={kinds}
        value={test.test}
        onChange={(kind) =>
          kind && onChange(blankTest(kind, side, scenario.flags[0]?.at ?? [1, 1]))
        }
      />
      {"side" in test && (
        <SelectField
          label="Side"
          placeholder={test.side === null ? "Anyone" : undefined}
          options={sides}
          value={test.side ?? undefined}
          onChange={(next = side) => onChange({ ...test, side: next })}
        />
      )}
      {"at" in test && (
        <SelectField
          label="Flag"
          options={flags}
          value={formatHex(test.at)}
          onChange={(text = "") => onChange({ ...test, at: parseHex(text) ?? test.at })}
        />
      )}
      {"count" in test && (
        <NumberField
          label="How many"
          required
          value={test.count}
          onChange={(count = 0) => onChange({ ...test, count })}
        />
      )}
      {"tag" in test && (
        <TextField
          label="Tag"
          value={test.tag}
          onChange={(tag = "") => onChange({ ...test, tag })}
        />
      )}
      {"hexes" in test && (
        <CheckList
          label="To the flags at"
          options={[...new Set([...test.hexes.map(formatHex), ...flags])]}
          value={test.hexes.map(formatHex)}
          onChange={(texts) => onChange({ ...test, hexes: hexesOf(texts) })}
        />
      )}
    </>
  );
}
