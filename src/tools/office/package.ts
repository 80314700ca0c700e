// An Office file is a zip archive of XML parts. Each is unpacked and parsed as a stream, and is never whole in memory.
import { type FileEntry, Uint8ArrayReader, ZipReader } from "@zip.js/zip.js/lib/zip-core.js";
import { decode, Parser } from "saxen";
import type { Meter } from "../tables/limits.ts";

/** Names come without their prefix, which each program chooses for itself. */
export interface XmlVisitor {
  open?(name: string, attribute: (name: string) => string | undefined): void;
  close?(name: string): void;
  text?(text: string): void;
}

export interface Relationship {
  id: string;
  /** The last word of its type, such as `worksheet`. */
  type: string;
  path: string;
}

const withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

/** The parser's own decoder cuts a character beyond 16 bits, such as an emoji. */
const decodeEntities = (text: string): string =>
  text.includes("&")
    ? decode(text.replace(/&#(\d{5,6}|x[\da-f]{5});/gi, (_, code) => String.fromCodePoint(Number(`0${code}`))))
    : text;

function parserFor({ open, close, text }: XmlVisitor): Parser {
  const parser = new Parser();
  if (close) parser.on("closeTag", (name) => close(withoutPrefix(name)));
  if (text) parser.on("text", (value) => text(decodeEntities(value))).on("cdata", text);
  if (!open) return parser;
  return parser.on("openTag", (tag, attributesOf) =>
    open(withoutPrefix(tag), (name) => {
      const attributes = attributesOf();
      // `:id` asks for the one with a prefix, whichever that is.
      const key = name.startsWith(":") ? Object.keys(attributes).find((one) => one.endsWith(name)) : name;
      const value = key && attributes[key];
      return value && decodeEntities(value);
    }),
  );
}

export class OfficePackage {
  private constructor(
    private readonly entries: Map<string, FileEntry>,
    private readonly meter: Meter,
  ) {}

  static async open(bytes: Uint8Array, meter: Meter): Promise<OfficePackage> {
    const entries = await new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false }).getEntries();
    const files = entries.flatMap((entry) => (entry.directory ? [] : entry));
    return new OfficePackage(
      new Map(files.map((file) => [file.filename.replaceAll("\\", "/").toLowerCase(), file])),
      meter,
    );
  }

  has(path: string): boolean {
    return this.entries.has(path.toLowerCase());
  }

  /** `pattern` is tried on each path in lower case. */
  pathsLike(pattern: RegExp): string[] {
    return [...this.entries.keys()].filter((path) => pattern.test(path));
  }

  get isEncrypted(): boolean {
    return [...this.entries.values()].some(({ encrypted }) => encrypted);
  }

  /** Throws if the part is missing, damaged or too large. */
  async visit(path: string, visitor: XmlVisitor): Promise<void> {
    const entry = this.entries.get(path.toLowerCase());
    if (!entry) throw new Error(`There is no part ${path}.`);
    // The library stops an entry that unpacks to more than it declares.
    this.meter.addUnpacked(entry.uncompressedSize);
    const [parser, decoder] = [parserFor(visitor), new TextDecoder()];
    const write = (chunk: Uint8Array): void => void parser.write(decoder.decode(chunk, { stream: true }));
    await entry.getData(new WritableStream({ write }), { checkCrc32: true });
    parser.end();
  }

  /** The parts that a part refers to. Those of the empty path are the package's own. */
  async relationshipsOf(path: string): Promise<Relationship[]> {
    const list = path.replace(/[^/]*$/, "_rels/$&.rels");
    const found: Relationship[] = [];
    if (!this.has(list)) return found;
    await this.visit(list, {
      open(name, attribute) {
        if (name !== "Relationship" || attribute("TargetMode") === "External") return;
        const { pathname } = new URL(attribute("Target") ?? "", `file:///${path}`);
        const type = attribute("Type")?.split("/").at(-1) ?? "";
        found.push({ id: attribute("Id") ?? "", type, path: decodeURIComponent(pathname.slice(1)) });
      },
    });
    return found;
  }
}
