/** Units waiting to be deployed, and those for sale. */
import { UnitIcon } from "@lgeneral-bench/board";
import { type ReactElement, type ReactNode, useState } from "react";
import { Button } from "../ui/buttons.js";
import { SelectField } from "../ui/fields.js";
import { ModeButtons, type PanelProps, Values } from "./UnitPanel.js";

function Shop({ state, scenario, catalogue, give, disabled }: PanelProps): ReactNode {
  const [chosen, setChosen] = useState<{ type?: string; transport?: string }>({});
  const offer =
    state.purchases.find(({ unit_type }) => unit_type === chosen.type) ?? state.purchases[0];
  if (!offer) return <p className="muted">Nothing can be bought now.</p>;
  const transport = offer.transports.find(({ type }) => type === chosen.transport)?.type;
  const values = scenario.unit_types.find(({ id }) => id === offer.unit_type);
  const priced = (type: string, cost: number): { value: string; label: string } => ({
    value: type,
    label: `${catalogue.typeName(type)} (${cost})`,
  });
  return (
    <div className="fields two">
      <SelectField
        label="Unit"
        options={state.purchases.map(({ unit_type, cost }) => priced(unit_type, cost))}
        value={offer.unit_type}
        onChange={(type) => setChosen({ type })}
      />
      <SelectField
        label="Transport"
        placeholder="None"
        options={offer.transports.map(({ type, cost }) => priced(type, cost))}
        value={transport}
        onChange={(type) => setChosen({ ...chosen, transport: type })}
      />
      {values && <Values values={values} />}
      <Button
        primary
        disabled={disabled}
        onClick={() => give({ type: "purchase", unit_type: offer.unit_type, transport })}
      >
        Buy
      </Button>
    </div>
  );
}

export function ReservePanel(props: PanelProps): ReactElement {
  const { state, scenario, catalogue, selection, give, disabled } = props;
  return (
    <>
      <h2>Prestige: {state.prestige}</h2>
      <Shop {...props} />
      <h2>In reserve</h2>
      {state.reserve.length === 0 && (
        <p className="muted">None. A unit that you buy waits here until you deploy it.</p>
      )}
      {state.reserve.map(({ id, type: typeId, strength, due, can }) => {
        const type = scenario.unit_types.find((each) => each.id === typeId);
        const selected = selection.reserve?.id === id;
        return (
          <div key={id} className="with-icon">
            {type && (
              <UnitIcon type={type} side={catalogue.sideIndex(state.side)} strength={strength} />
            )}
            <span className="two-lines">
              <b>{catalogue.typeName(typeId)}</b>
              <small>
                {selected
                  ? "Click a marked hex"
                  : due > state.turn
                    ? `due on turn ${due}`
                    : "ready"}
              </small>
            </span>
            <div className="actions">
              {selected ? (
                <ModeButtons selection={selection} />
              ) : (
                can.includes("deploy") && (
                  <Button disabled={disabled} onClick={() => selection.select(id)}>
                    Deploy
                  </Button>
                )
              )}
              {can.includes("refund") && (
                <Button disabled={disabled} onClick={() => give({ type: "refund", id })}>
                  Refund
                </Button>
              )}
            </div>
          </div>
        );
      })}
    </>
  );
}
