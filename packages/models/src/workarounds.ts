/**
 * Other forms of one request, for servers that refuse the usual one. Each is taken up when a server's
 * error asks for it. None drops a setting, so none changes what an entry claims.
 */
import { createHash } from "node:crypto";
import type { Payload, Route } from "./route.js";

interface WireCall extends Payload {
  id?: string;
  function?: Payload;
}

interface WireMessage extends Payload {
  role?: string;
  tool_calls?: WireCall[];
  tool_call_id?: string;
}

interface Workaround {
  /** Whether the server's error asks for it. */
  wanted(error: string): boolean;
  apply(payload: Payload): void;
}

/** Gemini's documented stand-in for the signature of a call that it did not sign. */
const UNSIGNED = { google: { thought_signature: "skip_thought_signature_validator" } };
const BRIDGE = { role: "assistant", content: "I have processed the tool results." };
const UNKNOWN_FIELD =
  /unsupported|not supported|unrecogni[sz]ed|unknown|not (permitted|allowed)|extra_forbidden|unexpected (keyword|field|argument)/i;

function refuses(field: string): Workaround["wanted"] {
  const named = new RegExp(`\\b${field}\\b`);
  return (error) => named.test(error) && UNKNOWN_FIELD.test(error);
}

function says(words: RegExp): Workaround["wanted"] {
  return (error) => words.test(error);
}

function renamed(from: string, to: string): Workaround {
  return {
    wanted: refuses(from),
    apply(payload) {
      if (payload[from] !== undefined) payload[to] = payload[from];
      delete payload[from];
    },
  };
}

/** For a field that the reply does not depend on. `holders` are the objects that may have it. */
function dropped(
  fields: string[],
  holders: (payload: Payload) => Payload[],
): Record<string, Workaround> {
  const without = (field: string): Workaround => ({
    wanted: refuses(field),
    apply(payload) {
      for (const holder of holders(payload)) delete holder[field];
    },
  });
  return Object.fromEntries(fields.map((field) => [field, without(field)]));
}

const WORKAROUNDS: Record<string, Workaround> = {
  max_tokens: renamed("max_tokens", "max_completion_tokens"),
  max_completion_tokens: renamed("max_completion_tokens", "max_tokens"),
  ...dropped(["stream_options", "store", "prompt_cache_key"], (payload) => [payload]),
  ...dropped(["reasoning_content", "reasoning", "reasoning_text", "reasoning_details"], messagesIn),
  unknownCallFields: {
    wanted: refuses("tool_calls"),
    apply(payload) {
      for (const message of messagesIn(payload)) {
        message.tool_calls &&= message.tool_calls.map(({ id, type, function: called }) => ({
          id,
          type,
          function: { name: called?.name, arguments: called?.arguments },
        }));
      }
    },
  },
  userAfterTool: {
    wanted: says(/\buser\W+after (role\W+)?tool|roles must alternate|after the role\W+tool/i),
    apply(payload) {
      payload.messages &&= messagesIn(payload).flatMap((message, index, all) =>
        message.role === "user" && all[index - 1]?.role === "tool" ? [BRIDGE, message] : [message],
      );
    },
  },
  noSystemRole: {
    wanted: says(
      /system (role|messages?|prompts?) (is |are )?not supported|not support\W+system|developer instruction is not enabled|roles must alternate/i,
    ),
    apply(payload) {
      const [system, user, ...rest] = messagesIn(payload);
      const isText = typeof system?.content === "string" && typeof user?.content === "string";
      if (!isText || system.role !== "system" || user.role !== "user") return;
      payload.messages = [
        { role: "user", content: `${system.content}\n\n${user.content}` },
        ...rest,
      ];
    },
  },
  noEmptyText: {
    wanted: says(
      /text content blocks must|content\W.{0,60}(is blank|(must|can) ?not be empty|non-empty)/i,
    ),
    apply(payload) {
      for (const message of messagesIn(payload)) if (message.content === "") message.content = null;
    },
  },
  shortCallIds: {
    wanted: says(/tool call id.{0,120}length (of )?9/i),
    apply(payload) {
      for (const call of callsIn(payload)) call.id &&= shortId(call.id);
      for (const message of messagesIn(payload))
        message.tool_call_id &&= shortId(message.tool_call_id);
    },
  },
  unsignedCalls: {
    wanted: says(/missing a\W+thought_signature/i),
    apply(payload) {
      for (const { tool_calls: [first] = [] } of messagesIn(payload)) {
        if (first) first.extra_content ??= UNSIGNED;
      }
    },
  },
};

function shortId(id: string): string {
  return /^[a-z0-9]{9}$/i.test(id) ? id : createHash("sha256").update(id).digest("hex").slice(0, 9);
}

function messagesIn({ messages }: Payload): WireMessage[] {
  return Array.isArray(messages) ? messages : [];
}

export function callsIn(payload: Payload): WireCall[] {
  return messagesIn(payload).flatMap((message) => message.tool_calls ?? []);
}

/** What each request was sent with, as another call may have learnt more while it was under way. */
const applied = new WeakMap<Payload, string[]>();

export function applyWorkarounds({ workarounds }: Route, payload: Payload): void {
  for (const name of workarounds) WORKAROUNDS[name]?.apply(payload);
  applied.set(payload, [...workarounds]);
}

/** Whether `error` asks for a form that the refused request did not have. If so, later ones have it. */
export function learnWorkaround(route: Route, error: string, refused?: Payload): boolean {
  if (!refused || !/completions|mistral/.test(route.model.api)) return false;
  const found = Object.entries(WORKAROUNDS).find(([name, { wanted, apply }]) => {
    if (applied.get(refused)?.includes(name) || !wanted(error)) return false;
    const sent = JSON.stringify(refused);
    const changed = JSON.parse(sent);
    apply(changed);
    return JSON.stringify(changed) !== sent;
  });
  if (found) route.workarounds.add(found[0]);
  return found !== undefined;
}
