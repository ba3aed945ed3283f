/** Edits, tests and saves one server. */
import type { CatalogueModel, Server } from "@lgeneral-bench/runner";
import { PlugZap, Save, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Choices, ServersView } from "../../contract.js";
import { call, useApi, useTask } from "../api.js";
import { plural } from "../format.js";
import { Button } from "../ui/buttons.js";
import { binder, NumberField, SelectField, TextField } from "../ui/fields.js";
import { Badge, Problem } from "../ui/states.js";
import { Catalogue } from "./Catalogue.js";
import { KeyField } from "./KeyField.js";
import { Profiles } from "./Profiles.js";
import { RestrictedHours } from "./RestrictedHours.js";

interface ServerFormProps {
  view: ServersView;
  /** Its name in the servers file, once it is there. */
  savedAs: string | undefined;
  initial: Server;
  onSaved(name: string | undefined): void;
}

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

export function ServerForm({ view, savedAs, initial, onSaved }: ServerFormProps): ReactElement {
  const [server, setServer] = useState(initial);
  const [saved, setSaved] = useState(savedAs === undefined ? undefined : initial);
  const [offered, setOffered] = useState<CatalogueModel[]>();
  const kinds = useApi<Choices>("/choices").data?.server_kinds ?? [];
  const task = useTask();
  const field = binder(server, setServer);

  async function save(): Promise<void> {
    const { name } = await call<Server>("PUT", "/servers", { server, replaces: savedAs });
    setSaved(server);
    onSaved(name);
  }
  async function test(): Promise<void> {
    setOffered(undefined);
    setOffered(await call("POST", "/servers/test", { server }));
  }
  const remove = (name: string): Promise<void> =>
    call("DELETE", `/servers/${encodeURIComponent(name)}`).then(() => onSaved(undefined));

  return (
    <>
      <div className="heading">
        <h1>{savedAs ?? "New server"}</h1>
        <Badge tone={server === saved ? "good" : "warn"} title={view.path}>
          {server === saved ? "saved" : "not saved"}
        </Badge>
        {offered && <Badge tone="good">answers, with {plural(offered.length, "chat model")}</Badge>}
        <div className="actions">
          {savedAs && (
            <Button
              icon={Trash2}
              confirm={`Remove the server ${savedAs}?`}
              onClick={() => task.run(() => remove(savedAs))}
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
        </div>
      </div>
      <Problem error={task.error} />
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
      <Catalogue models={server.models} offered={offered} onChange={field("models").onChange} />
      {server.kind === "lmstudio" && (
        <Profiles profiles={server.profiles} onChange={field("profiles").onChange} />
      )}
      <RestrictedHours
        hours={server.restricted_hours}
        onChange={field("restricted_hours").onChange}
      />
    </>
  );
}
