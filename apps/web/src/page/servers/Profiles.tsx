/** A server's named load profiles. */
import type { LoadProfile } from "@lgeneral-bench/runner";
import { type ReactElement, useState } from "react";
import { sameJson } from "../../merge.js";
import { binder, CheckField, NumberField, SelectField, TextField } from "../ui/fields.js";
import { ItemList } from "../ui/ItemList.js";
import { useFlaw } from "../ui/invalid.js";
import { ErrorNote } from "../ui/states.js";

type Named = LoadProfile & { name?: string };

const OFFLOADS = ["max", "0.75", "0.5", "0.25", "off"];

function parseOffload(text: string | undefined): LoadProfile["gpu_offload"] {
  return text === undefined || text === "max" || text === "off" ? text : Number(text);
}

interface ProfilesProps {
  profiles: Record<string, LoadProfile>;
  onChange(profiles: Record<string, LoadProfile>): void;
}

function byName(list: Named[]): Record<string, LoadProfile> {
  return Object.fromEntries(list.map(({ name = "", ...profile }) => [name, profile]));
}

export function Profiles({ profiles, onChange }: ProfilesProps): ReactElement {
  // A list, so that a profile keeps its place while its name is typed.
  const [typed, setTyped] = useState<Named[]>([]);
  const list = sameJson(byName(typed), profiles)
    ? typed
    : Object.entries(profiles).map(([name, profile]): Named => ({ name, ...profile }));
  function change(next: Named[]): void {
    setTyped(next);
    onChange(byName(next));
  }
  const clash = Object.keys(profiles).length < list.length;
  const message = "Two load profiles have the same name. Rename one.";
  useFlaw(clash ? message : undefined);
  return (
    <section className="card">
      <h2>Load profiles</h2>
      <ErrorNote error={clash ? { message } : null} />
      <ItemList
        noun="profile"
        items={list}
        blank={{ name: `profile-${list.length + 1}` }}
        onChange={change}
      >
        {(profile, onProfile) => {
          const field = binder(profile, onProfile);
          return (
            <>
              <TextField label="Name" {...field("name")} />
              <NumberField
                label="Context length"
                min={256}
                placeholder="Default"
                {...field("context_length")}
              />
              <SelectField
                label="GPU offload"
                placeholder="Default"
                options={OFFLOADS}
                value={profile.gpu_offload?.toString()}
                onChange={(text) => field("gpu_offload").onChange(parseOffload(text))}
              />
              <NumberField
                label="Batch size"
                min={1}
                placeholder="Default"
                {...field("eval_batch_size")}
              />
              <CheckField label="Flash attention" {...field("flash_attention")} />
            </>
          );
        }}
      </ItemList>
    </section>
  );
}
