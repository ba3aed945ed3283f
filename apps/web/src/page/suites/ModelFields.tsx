/** One model of a suite. */

import type { SuiteModel } from "@lgeneral-bench/runner/internal";
import type { ReactElement } from "react";
import type { Choices, ServersView } from "../../contract.js";
import { useApi } from "../api.js";
import { binder, CheckField, NumberField, SelectField, TextField } from "../ui/fields.js";
import { SamplingFields } from "../ui/SamplingFields.js";
import { VariantFields } from "./VariantFields.js";

export function ModelFields({
  model,
  onChange,
}: {
  model: SuiteModel;
  onChange(model: SuiteModel): void;
}): ReactElement {
  const { data: choices } = useApi<Choices>("/choices");
  const servers = useApi<ServersView>("/servers").data?.servers ?? [];
  const server = servers.find(({ name }) => name === model.server);
  const field = binder(model, onChange);
  return (
    <>
      <SelectField
        label="Server"
        placeholder="By its name"
        options={[...servers.map(({ name }) => name), "dry-run"]}
        value={model.server}
        onChange={(name) => onChange({ ...model, server: name, load_profile: undefined })}
      />
      <TextField
        label="Model"
        placeholder={model.server ? "Its id there" : "provider/id"}
        suggestions={model.server ? server?.models.map(({ id }) => id) : choices?.models}
        {...field("model")}
      />
      {(model.load_profile || server?.kind === "lmstudio") && (
        <SelectField
          label="Load profile"
          placeholder="None"
          options={Object.keys(server?.profiles ?? {})}
          {...field("load_profile")}
        />
      )}
      <SelectField
        label="Thinking"
        placeholder="Default"
        options={choices?.thinking ?? []}
        {...field("thinking")}
      />
      <SelectField
        label="Tool mode"
        placeholder="Default"
        options={choices?.tool_modes ?? []}
        {...field("tool_mode")}
      />
      <NumberField
        label="Context length"
        placeholder="The server's"
        min={256}
        {...field("context_length")}
      />
      <TextField label="Display name" {...field("name")} />
      <CheckField label="Enabled" {...field("enabled")} />
      <SamplingFields {...field("sampling")} />
      <VariantFields {...field("variant")} />
    </>
  );
}
