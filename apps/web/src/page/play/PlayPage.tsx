/** A game against a model or a built-in player, or the form that starts one. */
import type { PublicScenario } from "@lgeneral-bench/client";
import type { ReactElement } from "react";
import type { PlayView } from "../../contract.js";
import { LIVE_MS, useApi, useConstant } from "../api.js";
import { Waiting } from "../ui/states.js";
import { NewGame } from "./NewGame.js";
import { PlayBoard } from "./PlayBoard.js";

const isThinking = (view: PlayView | null): boolean => view?.thinking_seconds != null;

/** `fixed`: the command line chose the game, so there is no other to start. */
export function PlayPage({ fixed = false }: { fixed?: boolean }): ReactElement {
  const { data: view, error, mutate } = useApi<PlayView | null>("/play", isThinking, LIVE_MS / 4);
  const scenario = useConstant<PublicScenario>(view ? `/play/scenario?game=${view.id}` : null);
  const show = (next: PlayView | null): void => void mutate(next, { revalidate: false });
  if (view === null) return <NewGame onStart={show} />;
  if (!view || !scenario.data) return <Waiting error={error ?? scenario.error} what="the game" />;
  return (
    <PlayBoard
      key={view.id}
      view={view}
      scenario={scenario.data}
      fixed={fixed}
      error={error}
      onView={show}
    />
  );
}
