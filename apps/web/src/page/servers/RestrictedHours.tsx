/** The hours in which a server must not be used. */
import type { RestrictedHours as Hours } from "@lgeneral-bench/runner";
import type { ReactElement } from "react";
import type { Choices } from "../../contract.js";
import { useApi } from "../api.js";
import { binder, CheckField, CheckList, NumberField, TextField } from "../ui/fields.js";
import { ItemList } from "../ui/ItemList.js";

export function HoursFields({
  hours,
  onChange,
}: {
  hours: Hours | undefined;
  onChange(hours: Hours | undefined): void;
}): ReactElement {
  const weekdays = useApi<Choices>("/choices").data?.weekdays ?? [];
  const shown = hours ?? {
    time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    windows: [],
    grace_minutes: 10,
    unload: false,
  };
  const field = binder(shown, (next) => onChange(next.windows.length > 0 ? next : undefined));
  return (
    <section className="card">
      <div className="heading">
        <h2>Restricted hours</h2>
        <small>Games pause in these windows, and go on afterwards.</small>
      </div>
      {hours && (
        <div className="fields">
          <TextField
            wide
            label="Time zone"
            suggestions={Intl.supportedValuesOf("timeZone")}
            {...field("time_zone")}
          />
          <NumberField label="Grace minutes" required max={1440} {...field("grace_minutes")} />
          <CheckField label="Unload models" {...field("unload")} />
        </div>
      )}
      <ItemList
        noun="window"
        items={shown.windows}
        blank={{ days: [...weekdays], from: "22:00", to: "07:00" }}
        onChange={field("windows").onChange}
      >
        {(window, change) => {
          const windowField = binder(window, change);
          return (
            <>
              <TextField label="From" placeholder="22:00" {...windowField("from")} />
              <TextField label="To" placeholder="07:00" {...windowField("to")} />
              <CheckList label="Opens on" options={weekdays} {...windowField("days")} />
            </>
          );
        }}
      </ItemList>
    </section>
  );
}
