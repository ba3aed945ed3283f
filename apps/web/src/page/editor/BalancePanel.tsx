/** Has the built-in players try the scenario. */
import type { Scenario } from "@lgeneral-bench/scenarios";
import { Scale } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Balance } from "../../contract.js";
import { call, useTask } from "../api.js";
import { percent, plural, words } from "../format.js";
import { Button } from "../ui/buttons.js";
import { NumberField, SelectField } from "../ui/fields.js";
import { useInvalid } from "../ui/invalid.js";
import { MeterBar } from "../ui/meters.js";
import { Badge, ErrorNote } from "../ui/states.js";
import { useBots } from "../ui/useBots.js";

const GAMES = 200;

export function BalancePanel({ scenario }: { scenario: Scenario }): ReactElement {
  const [chosen, setChosen] = useState<Record<string, string | undefined>>({});
  const [games, setGames] = useState<number | undefined>(GAMES);
  const [trial, setTrial] = useState<Balance & { scenario: Scenario; players: string[] }>();
  const bots = useBots();
  const task = useTask();
  const invalid = useInvalid() !== undefined;
  const players = scenario.sides.map(({ id }) => chosen[id] ?? "bot/cpu");
  const nameOf = (side: string | null): string =>
    scenario.sides.find(({ id }) => id === side)?.name ?? "No winner";
  const play = async (): Promise<void> =>
    setTrial({
      ...(await call<Balance>("POST", "/scenarios/balance", {
        scenario,
        players,
        games: games ?? GAMES,
      })),
      scenario,
      players,
    });
  return (
    <>
      <p className="muted">
        In a good scenario either side can win, few games are drawn, and random play loses.
      </p>
      <div className="fields three">
        {scenario.sides.map(({ id, name }, index) => (
          <SelectField
            key={id}
            label={name}
            options={bots}
            value={players[index]}
            onChange={(player) => setChosen({ ...chosen, [id]: player })}
          />
        ))}
        <NumberField label="Games" required min={1} max={1000} value={games} onChange={setGames} />
      </div>
      <Button primary icon={Scale} disabled={task.busy || invalid} onClick={() => task.run(play)}>
        {task.busy ? "Playing…" : "Try the balance"}
      </Button>
      <ErrorNote error={task.error} />
      {trial && (
        <section className="outcomes" aria-label="Outcomes">
          <h2>
            {trial.players.join(" against ")}, {plural(trial.games, "game")}
          </h2>
          {trial.scenario !== scenario && <Badge tone="warn">changed since</Badge>}
          {trial.outcomes.map(({ winner, label, games: count }) => (
            <div key={`${winner} ${label}`}>
              <span className="spread">
                {nameOf(winner)}: {words(label)} <b>{percent(count / trial.games)}</b>
              </span>
              <MeterBar share={count / trial.games} />
            </div>
          ))}
        </section>
      )}
    </>
  );
}
