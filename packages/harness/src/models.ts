/** What gives `piAgent` its model, for a program that depends on the harness alone. */
export * from "@lgeneral-bench/models";
