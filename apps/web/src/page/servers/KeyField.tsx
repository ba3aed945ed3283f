/** Says which variable holds a server's key. The page never takes a key, nor picks the variable. */
import type { Server } from "@lgeneral-bench/runner";
import type { ReactElement } from "react";
import type { ServersView } from "../../contract.js";
import { call, useTask } from "../api.js";
import { CheckField } from "../ui/fields.js";
import { Badge, ErrorNote } from "../ui/states.js";

interface KeyFieldProps {
  server: Server;
  view: ServersView;
  onChange(variable: string | undefined): void;
}

export function KeyField({ server, view, onChange }: KeyFieldProps): ReactElement {
  const task = useTask();
  const { name = "", base_url, provider, key_env } = server;
  const toggle = (on: boolean): void =>
    task.run(async () =>
      onChange(
        on ? await call("POST", "/servers/key-variable", { name, base_url, provider }) : undefined,
      ),
    );
  return (
    <div className="field whole">
      <CheckField label="It needs a key" value={key_env !== undefined} onChange={toggle} />
      <ErrorNote error={task.error} />
      {key_env && (
        <small>
          Put the key in the variable <code>{key_env}</code> and start the app again.{" "}
          {view.unset.includes(key_env) && <Badge tone="warn">not set</Badge>} It goes to this
          address only: after changing the address, tick the box again. To use another variable,
          edit <code>{view.path}</code>.
        </small>
      )}
    </div>
  );
}
