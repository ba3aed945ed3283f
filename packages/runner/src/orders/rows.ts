/** One flat row an order, accepted or refused. docs/skills.md describes the columns. */
import type { GameEvent, Hex, Order, Position } from "@lgeneral-bench/client";
import { turnNumber } from "@lgeneral-bench/env/internal";
import type { GameResult, Row } from "@lgeneral-bench/scorer";
import { gameLabels } from "@lgeneral-bench/scorer/internal";
import { digestGames, type GameOrders, type GivenOrder, type OrderOptions } from "./read.js";
import { actorOf, gainOf, oddsOf, unitAt } from "./view.js";

function hexFields(name: string, hex: Hex | undefined): Row {
  return { [`${name}_x`]: hex?.[0] ?? null, [`${name}_y`]: hex?.[1] ?? null };
}

function askedFields(action: Order | null, before: Position): Row {
  const unit = actorOf(action, before);
  const aim = action && "target" in action ? action : undefined;
  const target = aim && unitAt(before, aim.target, aim.target_layer);
  return {
    turn: turnNumber(before),
    step: before.step,
    type: action?.type ?? null,
    ...hexFields("unit", action && "unit" in action ? action.unit : undefined),
    unit_layer: unit?.layer ?? null,
    unit_type: action?.type === "purchase" ? action.unit_type : (unit?.type ?? null),
    strength: unit?.strength ?? null,
    ammo: unit?.ammo ?? null,
    fuel: unit?.fuel ?? null,
    ...hexFields("to", action && "to" in action ? action.to : aim?.target),
    target_type: target?.type ?? null,
    target_strength: target?.strength ?? null,
    prestige: before.prestige,
  };
}

function offerFields(order: GivenOrder | undefined): Row {
  const odds = order && oddsOf(order);
  const unit = order && "unit" in order.action ? order.offer.units[0] : undefined;
  const gains = unit?.attacks.map(gainOf) ?? [];
  const percent = (value: number | undefined): number | null => (odds ? (value ?? 0) : null);
  return {
    unit_id: unit?.id ?? null,
    expected_kills: odds?.expected_kills ?? null,
    expected_loss: odds?.expected_loss ?? null,
    kill_chance: percent(odds?.kill_chance),
    rugged_chance: percent(odds?.rugged_chance),
    attacks_offered: unit ? gains.length : null,
    best_gain_offered: gains.length > 0 ? Math.max(...gains) : null,
    moves_offered: unit ? unit.moves.length + unit.mounted_moves.length : null,
  };
}

function wordsOf(event: GameEvent): string[] {
  if (event.type === "fight")
    return [...(event.kind === "main" ? [] : [event.kind]), ...event.notes];
  if (event.type === "move") return event.halted ? ["halted"] : [];
  return ["retreat", "surrender", "capture", "crash", "escape"].includes(event.type)
    ? [event.type]
    : [];
}

function outcomeFields(order: GivenOrder | undefined): Row {
  const events = order?.after.events ?? [];
  const fights = events.filter((event) => event.type === "fight");
  const isFought = fights.length > 0;
  let [kills, loss] = [0, 0];
  for (const { attacker, defender, attacker_loss, defender_loss } of fights) {
    const isOwn = attacker
      ? attacker.side === order?.before.viewer
      : defender?.side !== order?.before.viewer;
    kills += isOwn ? defender_loss : attacker_loss;
    loss += isOwn ? attacker_loss : defender_loss;
  }
  return {
    kills: isFought ? kills : null,
    loss: isFought ? loss : null,
    events: [...new Set(events.flatMap(wordsOf))].join(" ") || null,
  };
}

function orderRows({ game, accepted, refused }: GameOrders): Row[] {
  const [ofGame, ofEntry] = gameLabels(game);
  const all = [
    ...(refused ?? []).map((refusal) => ({ ...refusal, refusal, order: undefined })),
    ...accepted.map((order) => ({ ...order, refusal: undefined, order })),
  ];
  return all
    .sort((a, b) => a.before.step - b.before.step)
    .map(({ action, before, order, refusal }) => ({
      ...ofGame,
      ...askedFields(action, before),
      ...offerFields(order),
      ...outcomeFields(order),
      accepted: !refusal,
      refusal: refusal?.code ?? null,
      illegal: refusal ? !refusal.unseen : false,
      ...ofEntry,
    }));
}

/** The orders that each game's entry gave, in the order of play. */
export async function readOrderRows(
  dir: string,
  games: readonly GameResult[],
  options: OrderOptions = {},
): Promise<Row[]> {
  const rowsOf = (orders: GameOrders): Row[] => {
    if (orders.refused === null)
      options.warn?.(
        `Game ${orders.game.id} has no transcript, so its refused orders are left out.`,
      );
    return orderRows(orders);
  };
  return [...(await digestGames(dir, games, rowsOf, options)).values()].flat();
}
