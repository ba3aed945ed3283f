/** The servers that a run takes, for a program that depends on the runner alone. */
export * from "@lgeneral-bench/models/servers";
