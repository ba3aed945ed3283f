/** Chooses an opponent, a scenario and a side. */
import { Swords } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useSearchParams } from "wouter";
import type { Choices, ListedScenario, PlayView } from "../../contract.js";
import { call, useApi, useTask } from "../api.js";
import { Button } from "../ui/buttons.js";
import { binder, SelectField, TextField } from "../ui/fields.js";
import { ScenarioField } from "../ui/ScenarioField.js";
import { ErrorNote } from "../ui/states.js";
import { SavedGames } from "./SavedGames.js";

interface Request {
  model?: string;
  scenario: string;
  side?: string;
  thinking?: string;
}

const DEFAULT_OPPONENT = "bot/cpu";

export function NewGame({ onStart }: { onStart(view: PlayView): void }): ReactElement {
  const [query] = useSearchParams();
  const [request, setRequest] = useState<Request>({
    scenario: query.get("scenario") ?? "Benchmark",
  });
  const choices = useApi<Choices>("/choices");
  const scenarios = useApi<ListedScenario[]>("/choices/scenarios");
  const sides = scenarios.data?.find(({ ref }) => ref === request.scenario)?.sides ?? [];
  const task = useTask();
  const field = binder(request, setRequest);
  const start = (): void =>
    task.run(async () =>
      onStart(
        await call("POST", "/play", { ...request, model: request.model ?? DEFAULT_OPPONENT }),
      ),
    );
  const resume = (id: string): void =>
    task.run(async () =>
      onStart(await call("POST", `/play/games/${id}`, { model: request.model })),
    );
  return (
    <div className="page">
      <section className="card narrow">
        <h1>Play a game</h1>
        <p className="muted">
          A model gets the very prompt that the benchmark scores. There is no time limit and no
          score.
        </p>
        <div className="fields two">
          <TextField
            label="Opponent"
            placeholder={`${DEFAULT_OPPONENT}, or provider/id`}
            suggestions={choices.data?.models}
            {...field("model")}
          />
          <SelectField
            label="Thinking"
            placeholder="The model's default"
            options={choices.data?.thinking ?? []}
            {...field("thinking")}
          />
          <ScenarioField
            value={request.scenario}
            onChange={(scenario) => setRequest({ ...request, scenario, side: undefined })}
          />
          <SelectField
            label="The opponent plays"
            options={sides}
            placeholder={sides.length > 0 ? undefined : "The second side"}
            {...field("side")}
            value={request.side ?? sides[1]}
          />
        </div>
        <ErrorNote error={task.error ?? choices.error ?? scenarios.error} />
        <Button primary icon={Swords} disabled={task.busy} onClick={start}>
          {task.busy ? "Starting…" : "Start game"}
        </Button>
      </section>
      <SavedGames disabled={task.busy} onContinue={resume} />
    </div>
  );
}
