import { endsBatch, type Gradual } from "../../support/gradual.ts";
import { byteLength } from "../../support/text.ts";
import type { Element } from "./elements.ts";
import type { Segment } from "./segments.ts";

// Feishu takes 30 KB and 200 elements. The margin is for the header, the preview, a footnote and the request's own fields.
const PAGE_BYTES = 27_000;
const PAGE_ELEMENTS = 190;
const PAGE_TABLES = 3;
/** A line, code block or table up to this size moves to the next page whole. */
const KEPT_WHOLE_BYTES = 8000;

const ONE_BYTE_EACH = /^[ !#-[\]-~]*$/;

/** A card travels as a JSON string inside a JSON body, so a quote costs four bytes. */
const bytesOf = (json: string): number => byteLength(JSON.stringify(json));
const textBytes = (text: string): number =>
  ONE_BYTE_EACH.test(text) ? text.length : bytesOf(JSON.stringify(text)) - 6;
const LINE_BREAK_BYTES = textBytes("\n");

interface Size {
  bytes: number;
  elements: number;
}

function sizeOf(element: Element): Size {
  const json = JSON.stringify(element);
  return { bytes: bytesOf(json), elements: json.split('"tag":').length - 1 };
}

/** The longest start of `line` within `bytes` that ends in neither half an entity nor half a character. */
function startOf(line: string, bytes: number): string {
  let start = line.slice(0, bytes);
  while (textBytes(start) > bytes) start = start.slice(0, Math.floor(start.length * 0.9));
  return start.length === line.length ? line : start.replace(/(?:&#?\d{0,5}|[\ud800-\udbff])$/, "");
}

/** Fills pages with elements in order, opening another page whenever a limit of Feishu's is near. */
export class Pager {
  readonly pages: Element[][] = [[]];
  #bytes = 0;
  #elements = 0;
  #tables = 0;
  /** Controls that have room kept for them on the first page. */
  readonly #reserved = new Set<Element>();
  #fold?: { template: Element; size: Size; open?: Element };

  constructor(controls: Element[]) {
    for (const control of controls) {
      const size = sizeOf(control);
      if (!this.#fits(size.bytes + PAGE_BYTES / 2, size.elements + PAGE_ELEMENTS / 2)) break;
      this.#charge(size);
      this.#reserved.add(control);
    }
  }

  addControl(control: Element): void {
    if (this.#reserved.delete(control)) this.pages[0]?.push(control);
    else if (!this.pages[0]?.includes(control)) this.add(control);
  }

  add(element: Element): void {
    const size = sizeOf(element);
    if (!this.#fits(size.bytes, size.elements)) this.#startPage();
    this.#place(element, size);
  }

  /** What `fill` adds goes inside a copy of `panel` on each page that it reaches. */
  *fold(panel: Element, fill: Gradual<void>): Gradual<void> {
    this.#fold = { template: panel, size: sizeOf({ ...panel, elements: [] }) };
    yield* fill;
    this.#fold = undefined;
  }

  /** Writes `segments` into copies of the Markdown element `template`, one on each page that they reach. */
  *write(template: Element, segments: Segment[]): Gradual<void> {
    let target: Element | undefined;
    let written = 0;
    const size = sizeOf(template);
    const room = (): number => (target || this.#fits(0, 1) ? this.#room() - (target ? 0 : size.bytes) : 0);
    const nextPage = (): void => {
      this.#startPage();
      target = undefined;
    };
    for (const given of segments) {
      const whole = given.open ? textBytes(given.open + given.lines.join("\n") + given.close) : 0;
      if (whole <= KEPT_WHOLE_BYTES && whole > room()) nextPage();
      const segment = given.asCode && this.#tables >= PAGE_TABLES ? yield* given.asCode() : given;
      const frame = textBytes(`\n${segment.open}${segment.close}`);
      let isOpen = false;
      const append = (line: string, bytes: number): void => {
        if (!target) target = this.#place({ ...template }, size);
        target.content += (target.content ? "\n" : "") + (isOpen ? "" : segment.open) + line;
        this.#bytes += bytes + (isOpen ? LINE_BREAK_BYTES : frame);
        if (!isOpen && segment.asCode) this.#tables++;
        isOpen = true;
      };
      const close = (): void => {
        if (target && isOpen) target.content += segment.close;
        isOpen = false;
      };
      for (let line of segment.lines) {
        if (endsBatch(written++)) yield;
        if (!target && !segment.open && !line.trim()) continue;
        let bytes = textBytes(line);
        while (bytes + frame > room()) {
          const start = bytes > KEPT_WHOLE_BYTES && !segment.asCode ? startOf(line, Math.max(0, room() - frame)) : "";
          if (start) append(start, textBytes(start));
          line = line.slice(start.length);
          bytes -= textBytes(start);
          close();
          nextPage();
          yield;
        }
        if (target || segment.open || line.trim()) append(line, bytes);
      }
      close();
    }
  }

  get #unopenedPanel(): Size | undefined {
    return this.#fold?.open ? undefined : this.#fold?.size;
  }

  #room(): number {
    return PAGE_BYTES - this.#bytes - (this.#unopenedPanel?.bytes ?? 0);
  }

  #fits(bytes: number, elements: number): boolean {
    const panel = this.#unopenedPanel?.elements ?? 0;
    return bytes <= this.#room() && this.#elements + panel + elements <= PAGE_ELEMENTS;
  }

  #charge({ bytes, elements }: Size): void {
    this.#bytes += bytes;
    this.#elements += elements;
  }

  #place(element: Element, size: Size): Element {
    const page = this.pages.at(-1);
    if (this.#fold && !this.#fold.open) {
      this.#fold.open = { ...this.#fold.template, elements: [] };
      this.#charge(this.#fold.size);
      page?.push(this.#fold.open);
    }
    this.#charge(size);
    (this.#fold?.open?.elements ?? page)?.push(element);
    return element;
  }

  #startPage(): void {
    this.pages[0]?.push(...this.#reserved);
    this.#reserved.clear();
    this.pages.push([]);
    this.#bytes = 0;
    this.#elements = 0;
    this.#tables = 0;
    if (this.#fold) this.#fold.open = undefined;
  }
}
