/** The price list of a side. The engine decides every purchase, and a test holds this to it. */
import type { Scenario } from "@lgeneral-bench/scenarios";

type UnitType = Scenario["unit_types"][number];

export function offeredTypes(
  scenario: Scenario,
  side: string,
): { units: UnitType[]; transports: UnitType[] } {
  const { options, forbidden_orders, unit_classes, date } = scenario;
  if (!options.purchase || forbidden_orders.includes("purchase"))
    return { units: [], transports: [] };
  const [year = 0, month = 0] = date.split("-").map(Number);
  const present = new Set([...scenario.flags, ...scenario.units].map(({ nation }) => nation));
  const nations = scenario.sides.find(({ id }) => id === side)?.nations ?? [];
  const sold = scenario.unit_types.filter(
    ({ nation = "", cost, start_year, start_month, last_year }) =>
      cost > 0 &&
      nations.includes(nation) &&
      present.has(nation) &&
      (start_year < year || (start_year === year && start_month <= month)) &&
      (last_year === 0 || last_year >= year),
  );
  const isNormal = (type: UnitType): boolean =>
    unit_classes.some(({ id, purchase }) => id === type.class && purchase === "normal");
  const units = sold.filter(isNormal);
  const transportClass = unit_classes.find(({ purchase }) => purchase === "transport")?.id;
  const transports = sold.filter(
    (type) =>
      type.class === transportClass &&
      units.some(({ nation, flags }) => nation === type.nation && flags.includes("ground_trsp_ok")),
  );
  return { units, transports };
}
