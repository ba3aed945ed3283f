/** One game in a list. */
import { Pause, Play, RotateCcw, SkipForward } from "lucide-react";
import { memo, type ReactElement } from "react";
import { Link } from "wouter";
import type { GameRow } from "../../contract.js";
import { dollars, duration, groundOf, percent, withoutFlags } from "../format.js";
import { Button } from "../ui/buttons.js";
import { MeterBar, Sparkline } from "../ui/meters.js";
import type { Control } from "./RunControls.js";
import { GameBadge } from "./StateBadges.js";

export const GAME_LINE_COLUMNS = [
  "Game",
  "State",
  "Turn",
  "Standing",
  "Turn time",
  "Errors",
  "Repeats",
  "Clean",
  "Spend",
  "Latest message",
];

const ICONS = { pause: Pause, resume: Play, skip: SkipForward, retry: RotateCcw };
const COMMANDS: Record<GameRow["state"], (keyof typeof ICONS)[]> = {
  running: ["pause", "skip"],
  queued: ["pause", "skip"],
  paused: ["resume", "skip"],
  failed: ["retry", "skip"],
  skipped: ["retry"],
  cancelled: ["retry"],
  scored: [],
};

function trendArrow(trend: number[]): string {
  const change = (trend.at(-1) ?? 0) - (trend.at(-2) ?? trend.at(-1) ?? 0);
  return change > 0 ? " ▲" : change < 0 ? " ▼" : "";
}

export const GameLine = memo(function GameLine({
  game,
  control,
}: {
  game: GameRow;
  control: Control | undefined;
}): ReactElement {
  const { conduct, trend, turn, turns } = game;
  const message = game.fault ? withoutFlags(game.fault) : (game.message ?? undefined);
  const undecided = game.step?.level === null;
  const against = game.opponent === "bot/cpu" || undecided ? "" : ` · v ${game.opponent}`;
  return (
    <div className="game-line" data-game={game.id}>
      <Link
        href={`/games/${game.id}`}
        className="two-lines"
        title={`${game.name}, ${groundOf(game)}${against}`}
      >
        <b>{game.name}</b>
        <small>{`${groundOf(game)} · ${game.side} · seed ${game.seed}${against}`}</small>
      </Link>
      <span>
        <GameBadge game={game} />
      </span>
      <span className="two-lines" data-label="Turn">
        <span>{undecided ? "–" : `${turn} / ${turns}`}</span>
        <MeterBar share={game.state === "scored" ? 1 : turn / turns} />
      </span>
      <span className="standing" data-label="Standing">
        {percent(game.standing)}
        {trendArrow(trend)}
        {trend.length > 1 && <Sparkline values={trend} />}
      </span>
      <span className="two-lines" data-label="Turn time">
        <span>{duration(conduct?.mean_seconds)}</span>
        {game.turn_seconds !== null && <small>now {duration(Math.round(game.turn_seconds))}</small>}
      </span>
      <span data-label="Errors">{conduct?.refused ?? "–"}</span>
      <span data-label="Repeats">{conduct?.repeats ?? "–"}</span>
      <span data-label="Clean">{conduct ? `${conduct.clean}/${conduct.turns}` : "–"}</span>
      <span data-label="Spend">{dollars(conduct ? game.spend : game.spend || null)}</span>
      <small className={game.fault ? "message flaw" : "message"} title={message}>
        {message}
      </small>
      <span className="row-actions">
        {control &&
          COMMANDS[game.state].map((command) => (
            <Button
              key={command}
              icon={ICONS[command]}
              label={`${command} game`}
              onClick={() => control(command, game.id)}
            />
          ))}
      </span>
    </div>
  );
});
