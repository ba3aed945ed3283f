/** One entry's skills and games. */
import type { ReactElement } from "react";
import type { ModelView } from "../../contract.js";
import { useApi } from "../api.js";
import { plural } from "../format.js";
import { GameList } from "../runs/GameList.js";
import { ErrorNote, Waiting } from "../ui/states.js";
import { Skills } from "./Skills.js";

export function ModelPage({ id }: { id: string }): ReactElement {
  const { data, error } = useApi<ModelView>(`/models/${id}`);
  if (!data) return <Waiting error={error} what="the model's games" />;
  const { name, model } = data.named;
  return (
    <GameList games={data.games}>
      <div className="heading">
        <h1>{name}</h1>
        <small>{[plural(data.games.length, "game"), model, ...data.settings].join(" · ")}</small>
      </div>
      <ErrorNote error={error} />
      <Skills
        key={id}
        id={id}
        scored={data.games.filter(({ state }) => state === "scored").length}
      />
    </GameList>
  );
}
