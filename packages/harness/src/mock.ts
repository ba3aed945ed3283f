/** The stand-in server, for a program that depends on the harness alone. */
export {
  type Mock,
  type MockOptions,
  type MockProcess,
  spawnMock,
  startMock,
} from "@lgeneral-bench/models/mock";
