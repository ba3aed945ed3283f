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

export interface Route {
  model: Model<Api>;
  /** The spec's thinking level and sampling, as pi takes them. */
  options: SimpleStreamOptions;
  /** The tokens of input and output at which the context is full, if that is known. */
  contextLimit?: number;
  /** Whether the server is one of the user's own, which may cut a long prompt without a word. */
  mayTruncate: boolean;
  /** What to do about a refused key. */
  keyRemedy: string;
  /** Finds the key, refreshing a login if it must. Gives every secret that will be sent. */
  authorize(signal?: AbortSignal): Promise<{ secrets: string[] } | { fault: ModelFault }>;
  headers: Wire["headers"];
  stream(messages: Message[], options: SimpleStreamOptions): AssistantMessageEventStream;
}
