/** What `verify` can find. */

export type VerifyFailureCode =
  | "bad_line"
  | "no_games"
  | "doubled"
  | "wrong_id"
  | "wrong_version"
  | "wrong_scenario"
  | "wrong_level"
  | "wrong_seed"
  | "wrong_players"
  | "no_record"
  | "bad_replay"
  | "wrong_status"
  | "wrong_result"
  | "wrong_points"
  | "missing"
  | "left_out";

export interface VerifyFailure {
  code: VerifyFailureCode;
  /** The id of the game, where it concerns one. */
  game?: string;
  message: string;
}

/** A check's finding about one game; false if there is none. */
export type Finding = readonly [VerifyFailureCode, string] | false;

export function failuresOf(game: string, findings: readonly Finding[]): VerifyFailure[] {
  return findings.flatMap((finding) =>
    finding ? { code: finding[0], game, message: finding[1] } : [],
  );
}
