/** What the mock is asked, what it can be told to answer, and the chunks that carry an answer. */
import { isContextSize } from "../tokens.js";

export interface WireMessage {
  role: "system" | "developer" | "user" | "assistant" | "tool";
  content?: string | { text?: string }[] | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  [field: string]: unknown;
}

export interface MockRequest {
  /** The number of this chat request, from 1. */
  number: number;
  headers: Record<string, string | string[] | undefined>;
  body: {
    model: string;
    messages: WireMessage[];
    tools?: { function: { name: string } }[];
    stream?: boolean;
    [field: string]: unknown;
  };
  /** The conversation as plain text. */
  messages: { role: "system" | "user" | "assistant" | "tool"; text: string }[];
  /** Whether this is the check before a run, and not a game. */
  isCheck: boolean;
  /** The size of the prompt, at three characters a token. */
  tokens: number;
}

export interface MockCall {
  name: string;
  /** A string is sent as it stands, so it may be broken. */
  arguments: object | string;
}

/** With none of `text`, `reasoning` and `calls`, the scripted player supplies the answer. */
export interface MockAnswer {
  text?: string;
  reasoning?: string;
  /** Default `reasoning_content`. */
  reasoningField?: string;
  /** Sent as `tool_calls`, or as JSON in the text if the request has no tools. */
  calls?: MockCall[];
  finish?: string;
  /** The name to answer under. */
  model?: string;
  /** Counts to report instead of the true ones; null reports none. */
  usage?: { prompt_tokens?: number; completion_tokens?: number; cached_tokens?: number } | null;
  /** Stops in the middle of the answer: `close` ends the stream, `reset` drops the connection. */
  cut?: "close" | "reset";
  delayMs?: number;
}

export type MockReply =
  | MockAnswer
  /** Any HTTP reply. A body that is not a string is sent as JSON. */
  | { status: number; body?: unknown; headers?: Record<string, string> }
  /** These events, exactly. */
  | { chunks: object[] }
  /** Keep-alive comments for ever. */
  | { hang: true };

const CHARACTERS_PER_TOKEN = 3;

function countTokens(characters: number): number {
  return Math.ceil(characters / CHARACTERS_PER_TOKEN);
}

/** Steps over the counts that a cut prompt would have, each of which costs the caller a test. */
export function countPromptTokens(characters: number): number {
  let tokens = countTokens(characters);
  while (isContextSize(tokens)) tokens++;
  return tokens;
}

interface WireCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
}

/** An answer in the terms of the chat completions API. */
export interface Completion {
  id: string;
  model: string;
  reasoning: Record<string, string>;
  content: string;
  calls: WireCall[];
  finish_reason: string;
  usage?: object;
}

export function completionOf(answer: MockAnswer, request: MockRequest): Completion {
  const calls = (answer.calls ?? []).map(
    (call, index): WireCall => ({
      id: `call_${request.messages.length}_${index}`,
      type: "function",
      function: {
        name: call.name,
        arguments:
          typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments),
      },
    }),
  );
  const native = request.body.tools !== undefined;
  const written = calls.map(
    ({ function: call }) => `{"name":"${call.name}","arguments":${call.arguments}}`,
  );
  const isHeld = request.body.response_format !== undefined && calls.length > 0;
  const text = answer.text ? [answer.text] : [];
  const { reasoning = "", reasoningField = "reasoning_content" } = answer;
  const output = countTokens([reasoning, ...text, ...written].join("").length);
  return {
    id: `mock-${request.number}`,
    model: answer.model ?? request.body.model,
    reasoning: reasoning ? { [reasoningField]: reasoning } : {},
    content: (native ? text : [...text, ...(isHeld ? [`{"calls":[${written}]}`] : written)]).join(
      "\n",
    ),
    calls: native ? calls : [],
    finish_reason: answer.finish ?? (native && calls.length > 0 ? "tool_calls" : "stop"),
    usage: answer.usage === null ? undefined : usageOf(answer.usage ?? {}, request.tokens, output),
  };
}

function usageOf(given: NonNullable<MockAnswer["usage"]>, input: number, output: number): object {
  const { prompt_tokens = input, completion_tokens = output, cached_tokens = 0 } = given;
  return {
    prompt_tokens,
    completion_tokens,
    total_tokens: prompt_tokens + completion_tokens,
    prompt_tokens_details: { cached_tokens },
  };
}

/** The reply to a request that does not stream. */
export function wholeBody({ id, model, usage, finish_reason, ...answer }: Completion): object {
  const message = {
    role: "assistant",
    content: answer.content,
    ...answer.reasoning,
    ...(answer.calls.length > 0 && { tool_calls: answer.calls }),
  };
  const choices = [{ index: 0, message, finish_reason }];
  return { id, object: "chat.completion", created: 0, model, choices, usage };
}

/** The stream. Each call comes in two pieces, and a cut stream ends before its last piece. */
export function chunksOf(completion: Completion, cut: boolean): object[] {
  const { id, model, usage, reasoning, content, calls } = completion;
  const head = { id, object: "chat.completion.chunk", created: 0, model };
  const chunk = (delta: object, finish_reason: string | null = null): object => ({
    ...head,
    choices: [{ index: 0, delta, finish_reason }],
  });
  const pieces = [
    chunk({ role: "assistant", ...reasoning }),
    ...(content ? halves(content).map((half) => chunk({ content: half })) : []),
    ...calls.flatMap((call, index) => {
      const [first, second] = halves(call.function.arguments);
      return [
        chunk({
          tool_calls: [{ index, ...call, function: { ...call.function, arguments: first } }],
        }),
        chunk({ tool_calls: [{ index, function: { arguments: second } }] }),
      ];
    }),
  ];
  if (cut) return pieces.slice(0, -1);
  const counts = usage ? [{ ...head, choices: [], usage }] : [];
  return [...pieces, chunk({}, completion.finish_reason), ...counts];
}

function halves(text: string): [string, string] {
  const middle = Math.ceil(text.length / 2);
  return [text.slice(0, middle), text.slice(middle)];
}
