/** Spells out the orders that a state lists as legal. */
import type {
  Hex,
  Layer,
  Order,
  OwnUnit,
  Placements,
  Purchase,
  ReserveUnit,
  State,
} from "./types.js";

/** Every order that the engine would accept now, with `end_turn` last. Empty out of turn. */
export function legalActions(state: State): Order[] {
  if (state.to_move === null || state.to_move !== state.side) return [];
  return [
    ...state.units.flatMap(unitOrders),
    ...state.reserve.flatMap(reserveOrders),
    ...state.purchases.flatMap(purchaseOrders),
    { type: "end_turn" },
  ];
}

function unitOrders(own: OwnUnit): Order[] {
  const unit = { unit: own.at, layer: own.layer };
  const moves = [...own.moves, ...own.mounted_moves].map(
    (to): Order => ({ type: "move", ...unit, to }),
  );
  const attacks = own.attacks.map(
    ({ target, layer }): Order => ({ type: "attack", ...unit, target, target_layer: layer }),
  );
  return [...moves, ...attacks, ...own.can.flatMap((type) => otherOrders(own, type))];
}

function otherOrders(own: OwnUnit, type: OwnUnit["can"][number]): Order[] {
  const unit = { unit: own.at, layer: own.layer };
  switch (type) {
    case "embark_sea":
    case "debark_sea":
      return (own.sea_moves ?? []).map((to) => ({ type, ...unit, to }));
    case "drop":
      return (own.drops ?? []).map((to) => ({ type, ...unit, to }));
    case "merge":
      return (own.merges ?? []).map(({ at, layer }) => ({
        type,
        ...unit,
        target: at,
        target_layer: layer,
      }));
    case "split":
      return (own.splits ?? []).flatMap(({ to, min, max }) =>
        Array.from({ length: max - min + 1 }, (_, more) => ({
          type,
          ...unit,
          to,
          strength: min + more,
        })),
      );
    case "redeploy":
      return places(own.placements).map((place) => ({ type, ...unit, ...place }));
    default:
      return [{ type, ...unit }];
  }
}

function reserveOrders({ id, can, placements }: ReserveUnit): Order[] {
  const deployments = places(placements).map((place): Order => ({ type: "deploy", id, ...place }));
  return can.includes("refund") ? [{ type: "refund", id }, ...deployments] : deployments;
}

function purchaseOrders({ unit_type, transports }: Purchase): Order[] {
  const alone = { type: "purchase", unit_type } as const;
  return [alone, ...transports.map(({ type }) => ({ ...alone, transport: type }))];
}

function places(placements?: Placements): { to: Hex; to_layer: Layer }[] {
  const layers = ["ground", "air"] as const;
  return layers.flatMap((to_layer) =>
    (placements?.[to_layer] ?? []).map((to) => ({ to, to_layer })),
  );
}
