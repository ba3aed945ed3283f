/** Whether the name that a server answers under is the model that was asked for. */
import type { IncomingHttpHeaders } from "node:http";
import type { Payload } from "./route.js";

const DATE = /(?<=^|[-_@:.])(20\d\d-?\d\d-?\d\d|\d\d-20\d\d|[01]\d-[0-3]\d|\d{4}|00\d)(?=$|[-_:])/g;
const QUANTISATION =
  /(?<=^|[-_@:.])((ud-)?i?q\d(_[a-z0-9]{1,3})*|b?fp?(16|32)|(mx|nv)?fp[48]|(int)?[48]-?bits?|int[48]|awq|gptq)(?=$|[-_:.])/g;
const FILE_SUFFIX = /(-\d{5}-of-\d{5})?\.(gguf|safetensors|bin)$/;
/** A gateway's route, or LM Studio's number for a second copy. */
const ROUTE_SUFFIX = /:(free|nitro|floor|exacto|extended|online|tee|batch|\d)$/;
const PACKAGING = new Set([
  "latest",
  "instruct",
  "it",
  "gguf",
  "mlx",
  "hf",
  "meta",
  "preview",
  "cloud",
]);
const SIZES = new Set(["nano", "mini", "lite", "small", "air", "flash", "pro", "max"]);
/** These ask a gateway to choose. */
const ROUTER = /^(auto|openrouter\/.+)$/;
const FAMILY = /(?<![a-z])(gpt|o\d|claude|gemini|llama|mistral|deepseek|grok|qwen|phi)(?![a-z])/i;

interface Name {
  words: string[];
  /** In order: version 4.5 is not 5.4. */
  numbers: string[];
  date: string;
  quantisation: string;
}

function readName(name: string): Name {
  const last = name.toLowerCase().split(/[/\\]/).at(-1) ?? "";
  const plain = last.replace(FILE_SUFFIX, "").replace(ROUTE_SUFFIX, "");
  const rest = plain.replace(QUANTISATION, "");
  const parts = rest.replace(DATE, "").match(/\p{L}+|\d+/gu) ?? [];
  return {
    words: parts.filter((part) => !/\d/.test(part) && !PACKAGING.has(part)).sort(),
    numbers: parts.filter((part) => /\d/.test(part)),
    date: (rest.match(DATE) ?? []).join("").replaceAll("-", ""),
    quantisation: (plain.match(QUANTISATION) ?? []).join().replace("fp", "f"),
  };
}

/**
 * Names match if they differ only in what one of them leaves open: the date, the quantisation, the
 * publisher or path, or the version behind a `-latest`. So `gpt-4o` may answer as
 * `gpt-4o-2024-08-06`, but not as `gpt-4o-mini`.
 */
export function isSameModel(asked: string, served: string): boolean {
  if (asked === served || ROUTER.test(asked)) return true;
  const [a, b] = [readName(asked), readName(served)];
  if (a.date && b.date && !b.date.includes(a.date) && !a.date.includes(b.date)) return false;
  if (a.quantisation && b.quantisation && a.quantisation !== b.quantisation) return false;
  const sameWords = a.words.join() === b.words.join();
  if (!/-latest\b/.test(asked)) return sameWords && a.numbers.join() === b.numbers.join();
  const named = new Set([...b.words, ...b.numbers]);
  const isOtherSize = b.words.some((word) => SIZES.has(word) && !a.words.includes(word));
  return !isOtherSize && [...a.words, ...a.numbers].every((part) => named.has(part));
}

/** What a reply says of the model that wrote it. */
export interface Naming {
  served?: string;
  /** The name in the request, which Azure's users may have mapped to that of a deployment. */
  sent?: string;
  /** Whether the server says that `sent` is a deployment or an alias, with `served` behind it. */
  isAlias: boolean;
}

export function namingOf(
  inBody: string | undefined,
  headers: IncomingHttpHeaders = {},
  request?: Payload,
): Naming {
  const sent = typeof request?.model === "string" ? request.model : undefined;
  const behind = headers["x-ms-served-model"]?.toString().trim().slice(0, 200);
  const alias = (headers["x-ms-deployment-name"] ?? headers["x-litellm-model-group"])?.toString();
  const isAlias = alias ? alias.toLowerCase() === sent?.toLowerCase() : Boolean(behind);
  return { served: behind || inBody, sent, isAlias };
}

/** Whether the reply is that of the model `id`, which the user may have said `answersAs` another name. */
export function isExpected(
  { served, sent, isAlias }: Naming,
  id: string,
  answersAs?: string,
): boolean {
  if (!served || served === sent) return true;
  if ([id, answersAs ?? id].some((name) => isSameModel(name, served))) return true;
  return isAlias && !answersAs && !namesAnother(id, served);
}

/** A deployment may be called anything, but one called `gpt-5-prod` must not serve `gpt-5-mini`. */
function namesAnother(alias: string, served: string): boolean {
  if (!FAMILY.test(alias)) return false;
  const [a, b] = [readName(alias), readName(served)];
  const sizes = ({ words }: Name): string => words.filter((word) => SIZES.has(word)).join();
  const hasWords = b.words.every((word) => a.words.includes(word));
  return !hasWords || sizes(a) !== sizes(b) || a.numbers.join("") !== b.numbers.join("");
}
