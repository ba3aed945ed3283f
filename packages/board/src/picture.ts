/** Saves a board as an SVG file that needs no stylesheet. */

const PAINT = [
  "fill",
  "fill-opacity",
  "fill-rule",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-linecap",
  "stroke-linejoin",
  "stroke-dasharray",
  "paint-order",
];
const TYPE = [
  "font-family",
  "font-size",
  "font-weight",
  "font-style",
  "letter-spacing",
  "text-anchor",
];

/** The board's layers as one picture, in the colours now on screen. */
export function boardSvg(world: HTMLElement): string {
  const layers = [...world.querySelectorAll("svg")];
  const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  picture.setAttribute("viewBox", layers[0]?.getAttribute("viewBox") ?? "");
  for (const layer of layers)
    picture.append(...[...layer.querySelectorAll(":scope > :not(.lgb-cursor)")].map(withPaint));
  return new XMLSerializer().serializeToString(picture);
}

function withPaint(source: Element): Element {
  const copy = source.cloneNode(source.tagName === "text") as Element;
  copy.removeAttribute("class");
  copy.append(...[...source.children].map(withPaint));
  if (source.tagName === "g") return copy;
  const style = getComputedStyle(source);
  for (const name of source.tagName === "text" ? [...PAINT, ...TYPE] : PAINT)
    copy.setAttribute(name, style.getPropertyValue(name));
  return copy;
}

/** Hands the browser a text file to save. */
export function saveFile(name: string, text: string, type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
