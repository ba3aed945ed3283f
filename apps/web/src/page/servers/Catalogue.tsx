/** The models of a server. */
import type { CatalogueModel } from "@lgeneral-bench/runner";
import { ListPlus } from "lucide-react";
import type { ReactElement } from "react";
import type { Choices } from "../../contract.js";
import { useApi } from "../api.js";
import { plural } from "../format.js";
import { Button } from "../ui/buttons.js";
import { binder, NumberField, SelectField, TextField } from "../ui/fields.js";
import { ItemList } from "../ui/ItemList.js";
import { SamplingFields } from "../ui/SamplingFields.js";

interface CatalogueProps {
  models: CatalogueModel[];
  /** What the server offered when it was tested. */
  offered: CatalogueModel[] | undefined;
  onChange(models: CatalogueModel[]): void;
}

export function ModelCatalogue({ models, offered, onChange }: CatalogueProps): ReactElement {
  const toolModes = useApi<Choices>("/choices").data?.tool_modes ?? [];
  const unlisted = offered?.filter(({ id }) => !models.some((model) => model.id === id)) ?? [];
  return (
    <section className="card">
      <div className="heading">
        <h2>Models</h2>
        {!offered && <small>Test the server to discover them.</small>}
        {unlisted.length > 0 && (
          <Button icon={ListPlus} onClick={() => onChange([...models, ...unlisted])}>
            Add {plural(unlisted.length, "discovered model")}
          </Button>
        )}
      </div>
      <ItemList noun="model" items={models} blank={{ id: "" }} onChange={onChange}>
        {(model, change) => {
          const field = binder(model, change);
          return (
            <>
              <TextField
                wide
                label="Id"
                suggestions={offered?.map(({ id }) => id)}
                {...field("id")}
              />
              <SelectField
                label="Tool mode"
                placeholder="Default"
                options={toolModes}
                {...field("tool_mode")}
              />
              <NumberField
                label="Context length"
                min={256}
                placeholder="The server's"
                {...field("context_length")}
              />
              <TextField label="Answers as" placeholder="Its id" {...field("answers_as")} />
              <TextField label="Upstream" placeholder="Any" {...field("upstream")} />
              <SamplingFields {...field("sampling")} />
            </>
          );
        }}
      </ItemList>
    </section>
  );
}
