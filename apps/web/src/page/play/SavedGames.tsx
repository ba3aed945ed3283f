/** The human's earlier games: those to continue, and those to replay. */
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { SavedGame } from "../../contract.js";
import { useApi } from "../api.js";
import { moment } from "../format.js";
import { Button } from "../ui/buttons.js";
import { verdictFor } from "./verdict.js";

interface SavedGamesProps {
  disabled: boolean;
  onContinue(id: string): void;
}

export function SavedGames({ disabled, onContinue }: SavedGamesProps): ReactNode {
  const { data: games = [] } = useApi<SavedGame[]>("/play/games");
  if (games.length === 0) return null;
  return (
    <section className="card narrow" aria-label="Your games">
      <h2>Your games</h2>
      {games.map(({ id, scenario, opponent, side, turn, turns, result, played_at }) => (
        <div key={id} className="with-icon">
          <span className="two-lines">
            <b>{`${scenario} against ${opponent ?? "a model"}`}</b>
            <small>
              {result ? verdictFor(side, result) : `Turn ${turn} of ${turns}`}
              {` · as ${side} · ${moment(played_at)}`}
            </small>
          </span>
          <div className="actions">
            {result ? (
              <Link className="button" href={`/games/${id}`}>
                Replay
              </Link>
            ) : (
              <Button disabled={disabled} onClick={() => onContinue(id)}>
                Continue
              </Button>
            )}
          </div>
        </div>
      ))}
    </section>
  );
}
