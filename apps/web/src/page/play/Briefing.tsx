/** The scenario's story, and how it is won. */
import type { Catalogue } from "@lgeneral-bench/board";
import type { PublicScenario, State, VictoryTest } from "@lgeneral-bench/client";
import type { ReactElement } from "react";

function describeTest({ test, side, at, count, tag }: VictoryTest, catalogue: Catalogue): string {
  const who = side ? catalogue.sideName(side) : "anyone";
  const texts: Record<VictoryTest["test"], string> = {
    control_all_hexes: `all objectives are held by ${who}`,
    control_hex: `${(at && catalogue.placeName(at)) ?? "the hex"} ${at} is held by ${who}`,
    control_hex_num: `${count} objectives are held by ${who}`,
    turns_left: `at least ${count} turns are left`,
    units_killed: `the enemy's units tagged ${tag} are destroyed by ${who}`,
    units_saved: `the units tagged ${tag} are kept alive by ${who}`,
    units_escaped: `the units tagged ${tag} are brought to safety by ${who}`,
    always: "nothing above applies",
    more_objectives: `more objectives are held by ${who}`,
    more_units: `more units are left to ${who}`,
  };
  return texts[test];
}

export function Briefing({
  scenario,
  state,
  catalogue,
}: {
  scenario: PublicScenario;
  state: State;
  catalogue: Catalogue;
}): ReactElement {
  const { check, conditions, otherwise } = scenario.victory;
  const weatherName = (id: string | null | undefined): string =>
    scenario.weather_types.find((type) => type.id === id)?.name ?? "not known";
  const coming =
    state.forecast?.slice(state.turn) ?? (state.next_weather ? [state.next_weather] : []);
  const forecast = coming.map((id, ahead) => `turn ${state.turn + 1 + ahead}: ${weatherName(id)}`);
  const joined = (tests: VictoryTest[], word: string): string =>
    tests.map((test) => describeTest(test, catalogue)).join(` ${word} `);
  return (
    <>
      <h2>{scenario.name}</h2>
      <p className="story">{scenario.description}</p>
      {forecast.length > 0 && <p>Weather on {forecast.join("; ")}.</p>}
      <h2>Victory</h2>
      <p className="muted">
        Checked {check === "every_turn" ? "throughout" : "after the last turn"}; the first line that
        holds decides.
        {scenario.end_when_no_units && " A side with no units loses at once."} Objectives have a
        ring and a star.
      </p>
      <ol>
        {conditions.map(({ label, message, all, any }) => {
          const when = [joined(all, "and"), joined(any, "or")].filter(Boolean).join(", and ");
          return (
            <li key={`${label} ${when}`}>
              <b>{message || label}</b> if {when}.
            </li>
          );
        })}
        <li>
          Otherwise: <b>{otherwise.message || otherwise.label}</b>.
        </li>
      </ol>
    </>
  );
}
