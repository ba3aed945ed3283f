/** The way to one model: pi's description of it, and how a request is sent there. */
import type {
  Api,
  AssistantMessageEventStream,
  Message,
  Model,
  SimpleStreamOptions,
} from "@earendil-works/pi-ai";
import type { Wire } from "./exchange.js";
import type { ModelFault } from "./fault.js";
import type { ModelHandle } from "./handle.js";
import type { EndpointKind, Sampling } from "./spec.js";

/** The body of a request, as pi has built it. */
export type Payload = Record<string, unknown>;

export interface Route {
  model: Model<Api>;
  /** Absent for a provider that pi knows. */
  kind?: EndpointKind;
  /** The spec's thinking level and sampling, as pi takes them. */
  options: SimpleStreamOptions;
  /** The tokens of input and output at which the context is full, if that is known. */
  contextLimit?: number;
  /** Whether the server is one of the user's own, which may cut a long prompt without a word. */
  mayTruncate: boolean;
  login?: ModelHandle["login"];
  /** What to do about a refused key. */
  keyRemedy: string;
  /** Finds the key, refreshing a login if it must. Gives every secret that will be sent. */
  authorize(signal?: AbortSignal): Promise<{ secrets: string[] } | { fault: ModelFault }>;
  /** The model's own sampling settings, where they have to be sent for the server to use them. */
  ownSampling?: Sampling;
  /** Adds what this server needs and pi does not send. */
  extend?(payload: Payload): void;
  /** The names of those that this server has shown that it needs. */
  workarounds: Set<string>;
  headers: Wire["headers"];
  stream(messages: Message[], options: SimpleStreamOptions): AssistantMessageEventStream;
}
