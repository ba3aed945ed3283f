/** Chooses among the scenarios on this machine. */
import type { ReactElement } from "react";
import type { ListedScenario } from "../../contract.js";
import { useApi } from "../api.js";
import { SelectField } from "./fields.js";

interface ScenarioFieldProps {
  label?: string;
  placeholder?: string;
  value: string | undefined;
  onChange(ref: string): void;
}

export function ScenarioField({
  label = "Scenario",
  placeholder,
  value,
  onChange,
}: ScenarioFieldProps): ReactElement {
  const { data = [] } = useApi<ListedScenario[]>("/choices/scenarios");
  const options = data.map(({ name, ref, summary }) => ({
    value: ref,
    label: `${name} (${summary})`,
  }));
  return (
    <SelectField
      wide
      label={label}
      placeholder={placeholder}
      options={options}
      value={value}
      onChange={(ref) => ref && onChange(ref)}
    />
  );
}
