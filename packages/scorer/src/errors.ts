/** A mistake that the user can put right. The message names the input, the cause and the remedy. */
export class ScorerError extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** The mistake is in what was asked for, rather than in a file. */
    readonly usage = true,
  ) {
    super(message);
    this.name = "ScorerError";
  }
}
