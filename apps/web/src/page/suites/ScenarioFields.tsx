/** One item of a suite's scenarios: a protocol, a scenario or a fresh arena. */
import type { SuiteScenario } from "@lgeneral-bench/runner/internal";
import { Fragment, type ReactElement, type ReactNode, useState } from "react";
import type { Choices, ListedScenario } from "../../contract.js";
import { useApi } from "../api.js";
import {
  binder,
  CheckField,
  CheckList,
  NumberField,
  SelectField,
  TextField,
} from "../ui/fields.js";
import { ScenarioField } from "../ui/ScenarioField.js";
import { useBots } from "../ui/useBots.js";

type Size = Record<"width" | "height", number>;

interface Props {
  item: SuiteScenario;
  onChange(item: SuiteScenario): void;
}

const KINDS = {
  Protocol: { protocol: "open" },
  Scenario: { scenario: "Benchmark" },
  "Fresh arena": { fresh: { level: 1, seed: 1 } },
} satisfies Record<string, SuiteScenario>;

/** A protocol that adapts has no use for these. */
function LimitFields({ item, onChange }: Props): ReactElement {
  const field = binder(item, onChange);
  return (
    <>
      <NumberField label="Turn limit" placeholder="None" {...field("turn_limit")} />
      <CheckField label="Models also meet" {...field("round_robin")} />
    </>
  );
}

function LadderFields({ item, onChange, tracks }: Props & { tracks: string[] }): ReactElement {
  const field = binder(item, onChange);
  const choose = (chosen: string[]): void =>
    field("tracks").onChange(
      chosen.length === tracks.length ? undefined : (chosen as SuiteScenario["tracks"]),
    );
  return (
    <>
      <NumberField label="Arena seeds" placeholder="The table's" {...field("n_arena")} />
      <NumberField label="Poland seeds" placeholder="The table's" {...field("n_poland")} />
      <CheckField label="Full table" {...field("full")} />
      <LimitFields item={item} onChange={onChange} />
      <CheckList label="Tracks" options={tracks} value={item.tracks ?? tracks} onChange={choose} />
    </>
  );
}

/** `children` are the fields that every kind of item has. */
function ProtocolFields({
  item,
  onChange,
  children,
}: Props & { children: ReactNode }): ReactElement {
  const protocols = useApi<Choices>("/choices").data?.protocols ?? [];
  const chosen = protocols.find(({ name }) => name === item.protocol);
  function choose(protocol: SuiteScenario["protocol"]): void {
    const next = protocols.find(({ name }) => name === protocol);
    // The fields of a ladder mean nothing to a protocol that adapts, and the reverse.
    const alike = (next?.games === null) === (chosen?.games === null);
    const { seed, max_turn_seconds } = item;
    onChange({ ...(alike ? item : { seed, max_turn_seconds }), protocol });
  }
  return (
    <>
      <SelectField
        wide
        label="Protocol"
        options={protocols.map(({ name, summary }) => ({
          value: name,
          label: `${name}: ${summary}`,
        }))}
        value={item.protocol}
        onChange={choose}
      />
      {children}
      {chosen?.games && (
        <NumberField
          label="Games"
          placeholder={String(chosen.games)}
          min={1}
          {...binder(item, onChange)("games")}
        />
      )}
      {chosen?.games === null && (
        <LadderFields item={item} onChange={onChange} tracks={chosen.tracks} />
      )}
    </>
  );
}

/** A built-in player and its aggression for each side. */
function OpponentFields({ item, onChange, sides }: Props & { sides: string[] }): ReactElement[] {
  const bots = useBots();
  return sides.map((side) => {
    const field = binder(item.opponents?.[side] ?? {}, (opponent) =>
      onChange({ ...item, opponents: { ...item.opponents, [side]: opponent } }),
    );
    return (
      <Fragment key={side}>
        <SelectField
          label={`As ${side}`}
          placeholder="The opponent"
          options={bots}
          {...field("player")}
        />
        <NumberField label={`Aggression as ${side}`} min={-2} max={2} {...field("aggression")} />
      </Fragment>
    );
  });
}

function GroundFields({ item, onChange }: Props): ReactElement {
  const { data: choices } = useApi<Choices>("/choices");
  const { data: scenarios } = useApi<ListedScenario[]>("/choices/scenarios");
  const { scenario, fresh, seeds, opponent } = item;
  const field = binder(item, onChange);
  // A list of seeds has no field, so it comes back when the count is cleared.
  const [listed] = useState(Array.isArray(seeds) ? seeds : undefined);
  const freshField = fresh && binder(fresh, field("fresh").onChange);
  const sizeField = binder<Partial<Size>>(fresh?.size ?? {}, (size) =>
    freshField?.("size").onChange((size.width ?? size.height) ? (size as Size) : undefined),
  );
  const sides = fresh ? ["axis", "allies"] : scenarios?.find(({ ref }) => ref === scenario)?.sides;
  return (
    <>
      {freshField ? (
        <>
          <NumberField
            label="Level"
            required
            min={1}
            max={3}
            value={fresh.level}
            onChange={(level) => freshField("level").onChange(level as 1)}
          />
          <NumberField label="Arena's seed" required {...freshField("seed")} />
          <NumberField label="Width" min={3} placeholder="The level's" {...sizeField("width")} />
          <NumberField label="Height" min={3} placeholder="The level's" {...sizeField("height")} />
        </>
      ) : (
        <ScenarioField
          value={typeof scenario === "object" ? `${scenario.name} (in the suite)` : scenario}
          onChange={(ref) =>
            onChange({
              ...item,
              scenario: ref,
              scenario_hash: undefined,
              side: undefined,
              opponents: undefined,
            })
          }
        />
      )}
      <SelectField
        label="Models play"
        placeholder="Each side"
        options={sides ?? []}
        {...field("side")}
      />
      <TextField
        label="Opponent"
        placeholder="bot/cpu"
        suggestions={choices?.models}
        {...field("opponent")}
        value={typeof opponent === "object" ? opponent.model : opponent}
      />
      <NumberField
        label="Aggression, −2 to 2"
        placeholder="The scenario's"
        min={-2}
        max={2}
        {...field("aggression")}
      />
      <NumberField
        label="Number of seeds"
        min={1}
        placeholder={Array.isArray(seeds) ? seeds.join(", ") : "1"}
        value={Array.isArray(seeds) ? undefined : seeds}
        onChange={(count) => field("seeds").onChange(count ?? listed)}
      />
      {(item.opponents || (sides ?? []).length > 2) && (
        <OpponentFields item={item} onChange={onChange} sides={sides ?? []} />
      )}
    </>
  );
}

export function ScenarioFields(props: Props): ReactElement {
  const { item, onChange } = props;
  const field = binder(item, onChange);
  const kind = item.protocol ? "Protocol" : item.fresh ? "Fresh arena" : "Scenario";
  const shared = (
    <>
      <NumberField label="First seed" placeholder="1" {...field("seed")} />
      <NumberField
        label="Most seconds a turn"
        placeholder="1800"
        min={1}
        step="any"
        {...field("max_turn_seconds")}
      />
    </>
  );
  return (
    <>
      <SelectField
        label="Kind"
        options={Object.keys(KINDS) as (keyof typeof KINDS)[]}
        value={kind}
        onChange={(next) => next && onChange(KINDS[next])}
      />
      {item.protocol ? (
        <ProtocolFields {...props}>{shared}</ProtocolFields>
      ) : (
        <>
          <GroundFields {...props} />
          {shared}
          <LimitFields {...props} />
        </>
      )}
    </>
  );
}
