/** Pan and zoom. It moves the drawing directly, so that a gesture costs no render. */
import { type PixelSize, type Point, RADIUS } from "./layout.js";

const MAX_SCALE = 2.5;
/** Below the first of these a hex is too small to choose, and at the second it is easily read. */
const TINY_SCALE = 0.4;
const CLOSE_SCALE = 0.7;
/** While a zoom lasts the picture is stretched; after this long at rest it is drawn sharp again. */
const SETTLE_MS = 120;

export class Camera {
  #x = 0;
  #y = 0;
  #scale = 1;
  #drawnScale = 1;
  #fitted = true;
  #settling: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly frame: HTMLElement,
    private readonly world: HTMLElement,
    private readonly size: PixelSize,
  ) {}

  /** Shows the whole map. */
  fit(): void {
    this.#scale = this.#fitScale();
    this.#fitted = true;
    this.#sharpen();
  }

  /** Call when the frame has changed size. */
  resize(): void {
    if (this.#fitted) this.fit();
    else this.#place();
  }

  panBy(dx: number, dy: number): void {
    this.#x += dx;
    this.#y += dy;
    this.#place();
  }

  /** Zooms about a point of the window, by default the frame's middle. */
  zoomBy(factor: number, about?: Point): void {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const [x, y] = about ? [about[0] - left, about[1] - top] : [width / 2, height / 2];
    const scale = Math.min(MAX_SCALE, Math.max(this.#fitScale(), this.#scale * factor));
    this.#x = x - ((x - this.#x) * scale) / this.#scale;
    this.#y = y - ((y - this.#y) * scale) / this.#scale;
    this.#scale = scale;
    this.#fitted = scale === this.#fitScale();
    this.#place();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#sharpen(), SETTLE_MS);
  }

  /** Zooms in on a point of the drawing, if hexes are too small to choose between. */
  approach([x, y]: Point): void {
    if (this.#scale >= TINY_SCALE) return;
    this.#scale = CLOSE_SCALE;
    this.#fitted = false;
    this.#x = this.frame.clientWidth / 2 - x * this.#scale;
    this.#y = this.frame.clientHeight / 2 - y * this.#scale;
    this.#sharpen();
  }

  /** Brings a point of the drawing to the middle, if it is out of sight. */
  reveal([x, y]: Point): void {
    if (this.#fitted) return;
    const dx = this.frame.clientWidth / 2 - (this.#x + x * this.#scale);
    const dy = this.frame.clientHeight / 2 - (this.#y + y * this.#scale);
    const margin = RADIUS * this.#scale;
    const hidden =
      Math.abs(dx) > this.frame.clientWidth / 2 - margin ||
      Math.abs(dy) > this.frame.clientHeight / 2 - margin;
    if (hidden) this.panBy(dx, dy);
  }

  /** The point of the drawing under a point of the window. */
  toDrawing([x, y]: Point): Point {
    const { left, top } = this.frame.getBoundingClientRect();
    return [(x - left - this.#x) / this.#scale, (y - top - this.#y) / this.#scale];
  }

  #fitScale(): number {
    const { clientWidth, clientHeight } = this.frame;
    return Math.min(MAX_SCALE, clientWidth / this.size.width, clientHeight / this.size.height) || 1;
  }

  #sharpen(): void {
    this.#drawnScale = this.#scale;
    // For labels that must stay readable at any zoom.
    this.world.style.setProperty("--lgb-scale", String(this.#scale));
    this.world.style.width = `${this.size.width * this.#scale}px`;
    this.world.style.height = `${this.size.height * this.#scale}px`;
    this.#place();
  }

  #place(): void {
    this.#x = within(this.#x, this.frame.clientWidth - this.size.width * this.#scale);
    this.#y = within(this.#y, this.frame.clientHeight - this.size.height * this.#scale);
    const stretch = this.#scale / this.#drawnScale;
    this.world.style.transform = `translate(${Math.round(this.#x)}px, ${Math.round(this.#y)}px) scale(${stretch})`;
  }
}

/** Centres a drawing that leaves room to spare, and keeps a larger one from leaving the frame. */
function within(offset: number, spare: number): number {
  const slack = 60;
  return spare > -1 ? spare / 2 : Math.min(slack, Math.max(spare - slack, offset));
}
