/** The stand-in server, for a program that depends on the harness alone. */
export * from "@lgeneral-bench/models/mock";
