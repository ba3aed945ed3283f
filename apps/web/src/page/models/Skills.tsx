/** An entry's profile of skills, one for each protocol that it has played. */
import { profileTitle } from "@lgeneral-bench/leaderboard/internal";
import { SkillsView } from "@lgeneral-bench/leaderboard/internal/react";
import type { SkillProfile } from "@lgeneral-bench/scorer/internal";
import { type ReactElement, useState } from "react";
import { useConstant } from "../api.js";
import { ErrorNote } from "../ui/states.js";

/** The profiles are read again whenever `scored` changes, and the last ones stay meanwhile. */
export function Skills({ id, scored }: { id: string; scored: number }): ReactElement {
  const { data, error } = useConstant<SkillProfile[]>(`/models/${id}/skills?scored=${scored}`);
  const [profiles, setProfiles] = useState(data);
  if (data && data !== profiles) setProfiles(data);
  return (
    <>
      <ErrorNote error={error} />
      {profiles?.map((profile) => (
        <section key={profile.protocol} className="card">
          <h2>{profileTitle(profile)}</h2>
          <SkillsView profile={profile} replayOf={(game) => `/games/${game}`} />
        </section>
      ))}
    </>
  );
}
