/** Whether the name that a server answers under is the model that was asked for. */

const DATE = /(?<=^|[-_@:.])(20\d\d-?\d\d-?\d\d|\d\d-20\d\d|[01]\d-[0-3]\d|\d{4}|00\d)(?=$|[-_:])/g;
const QUANTISATION =
  /(?<=^|[-_@:.])((ud-)?i?q\d(_[a-z0-9]{1,3})*|b?fp?(16|32)|(mx|nv)?fp[48]|(int)?[48]-?bits?|int[48]|awq|gptq)(?=$|[-_:.])/g;
const FILE_SUFFIX = /(-\d{5}-of-\d{5})?\.(gguf|safetensors|bin)$/;
/** A gateway's route, or LM Studio's number for a second copy. */
const ROUTE_SUFFIX = /:(free|nitro|floor|exacto|extended|online|tee|batch|\d)$/;
const PACKAGING = new Set(["latest", "instruct", "it", "gguf", "mlx", "hf", "meta", "preview"]);
const SIZES = new Set(["nano", "mini", "lite", "small", "air", "flash", "pro", "max"]);
/** These ask a gateway to choose. */
const ROUTER = /^(auto|openrouter\/.+)$/;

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
