/** Edits, tests and saves one server. */
import type { CatalogueModel, Server } from "@lgeneral-bench/runner";
import { PlugZap, Save, Trash2 } from "lucide-react";
import { Fragment, type ReactElement, useState } from "react";
import type { Choices, ServersView } from "../../contract.js";
import { call, useApi, useTask } from "../api.js";
import { plural } from "../format.js";
import { Button } from "../ui/buttons.js";
import { draftKey, FormHeading, saveOrAsk, useFormDraft } from "../ui/drafts.js";
import { binder, NumberField, SelectField, TextField } from "../ui/fields.js";
import { requireValid } from "../ui/invalid.js";
import { Badge, ErrorNote } from "../ui/states.js";
import { ModelCatalogue } from "./Catalogue.js";
import { KeyField } from "./KeyField.js";
import { Profiles } from "./Profiles.js";
import { HoursFields } from "./RestrictedHours.js";

interface ServerFormProps {
  view: ServersView;
  /** Its name in the servers file, once it is there. */
  name: string | undefined;
  onSaved(name: string | undefined): Promise<void>;
}

const BLANK: Server = {
  name: "",
  kind: "lmstudio",
  base_url: "http://localhost:1234/v1",
  models: [],
  profiles: {},
};

const hasAddress = (kind: Server["kind"]): boolean => kind !== "pi" && kind !== "dry-run";

/** Drops what the kind has no use for. */
function withKind(server: Server, kind: Server["kind"]): Server {
  return {
    ...server,
    kind,
    base_url: hasAddress(kind) ? server.base_url : undefined,
    provider: kind === "pi" ? server.provider : undefined,
    profiles: kind === "lmstudio" ? server.profiles : {},
  };
}

/** A test holds only for the place that was tested. */
function placeOf({ name, kind, base_url, provider, key_env }: Server): string {
  return JSON.stringify([kind, base_url ?? provider ?? name, key_env]);
}

export function ServerForm({ view, name, onSaved }: ServerFormProps): ReactElement {
  const saved = view.servers.find((each) => each.name === name);
  const draft = useFormDraft(draftKey("server", name), saved, BLANK);
  const { value: server, set: setServer, base } = draft;
  const [tested, setTested] = useState<{ place: string; models: CatalogueModel[] }>();
  const offered = tested?.place === placeOf(server) ? tested.models : undefined;
  const kinds = useApi<Choices>("/choices").data?.server_kinds ?? [];
  const task = useTask();
  const field = binder(server, setServer);

  async function save(): Promise<void> {
    requireValid();
    const written = await saveOrAsk("clash", "Save yours in its place?", (overwrite) =>
      call<Server>("PUT", "/servers", { server, replaces: name, base, overwrite }),
    );
    await onSaved(written.name);
    draft.discard();
  }
  async function test(): Promise<void> {
    setTested(undefined);
    setTested({ place: placeOf(server), models: await call("POST", "/servers/test", { server }) });
  }
  async function remove(savedAs: string): Promise<void> {
    await call("DELETE", `/servers/${encodeURIComponent(savedAs)}`);
    draft.discard();
    await onSaved(undefined);
  }

  const answers = offered && (
    <Badge tone="good">answers, with {plural(offered.length, "chat model")}</Badge>
  );
  return (
    <Fragment key={draft.generation}>
      <FormHeading title={name ?? "New server"} draft={draft} note={answers}>
        {saved && (
          <Button
            icon={Trash2}
            confirm={`Remove the server ${saved.name}?`}
            onClick={() => task.run(() => remove(saved.name))}
          >
            Remove
          </Button>
        )}
        <Button icon={PlugZap} disabled={task.busy} onClick={() => task.run(test)}>
          Test
        </Button>
        <Button icon={Save} primary disabled={task.busy} onClick={() => task.run(save)}>
          Save
        </Button>
      </FormHeading>
      <ErrorNote error={task.error} />
      <section className="card fields">
        <TextField label="Name" placeholder="such as study-gpu" {...field("name")} />
        <SelectField
          label="Kind"
          options={kinds}
          value={server.kind}
          onChange={(kind) => kind && setServer(withKind(server, kind))}
        />
        {hasAddress(server.kind) && (
          <TextField
            wide
            label="Address"
            placeholder="http://localhost:8080/v1"
            {...field("base_url")}
          />
        )}
        {server.kind === "pi" && (
          <TextField label="Provider" placeholder="The server's name" {...field("provider")} />
        )}
        <NumberField
          label="Games at once"
          placeholder="By kind"
          min={1}
          {...field("games_at_once")}
        />
        <KeyField server={server} view={view} onChange={field("key_env").onChange} />
      </section>
      <ModelCatalogue
        models={server.models}
        offered={offered}
        onChange={field("models").onChange}
      />
      {server.kind === "lmstudio" && (
        <Profiles profiles={server.profiles} onChange={field("profiles").onChange} />
      )}
      <HoursFields hours={server.restricted_hours} onChange={field("restricted_hours").onChange} />
    </Fragment>
  );
}
