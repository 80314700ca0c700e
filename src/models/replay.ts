import type { ProviderEntry } from "../catalogue/schema.ts";
import type { AssistantMessage } from "./model.ts";

type Fields = Record<string, unknown>;

/** Signatures and sealed reasoning, which only go back to whoever sent them. */
const SEALED = ["reasoning_details", "extra_content", "encrypted_content", "thought_signature", "reasoning_opaque"];

/** A gateway that the catalogue does not describe may front a vendor that wants its reasoning back. */
export const replayedFields = ({ replay }: ProviderEntry): string[] => [
  ...new Set([...(replay.length > 0 ? replay : ["reasoning_content"]), ...SEALED]),
];

/** A block of reasoning is streamed as items that share an index, and its signature holds only for the whole block. */
function addItem(items: unknown[], item: unknown): void {
  const [last, next]: [Fields, Fields] = [Object(items.at(-1)), Object(item)];
  const field = ["text", "summary"].find((name) => typeof last[name] === "string");
  const continues = typeof next.index === "number" && next.index === last.index && next.type === last.type;
  if (!field || !continues || last.signature) items.push(item);
  else {
    const given = Object.fromEntries(Object.entries(next).filter(([, value]) => value !== null && value !== ""));
    items[items.length - 1] = { ...last, ...given, [field]: `${last[field]}${next[field] ?? ""}` };
  }
}

/** A streamed field with its next piece. */
export function joinPiece(earlier: unknown, piece: unknown): unknown {
  if (typeof piece === "string") return typeof earlier === "string" ? earlier + piece : piece;
  if (!Array.isArray(piece)) return piece;
  const items = Array.isArray(earlier) ? earlier : [];
  for (const item of piece) addItem(items, item);
  return items;
}

/** What goes back to `provider` with an earlier answer, which may have come from another. */
export function replayFor({ replay = {}, provider: author }: AssistantMessage, provider: ProviderEntry): Fields {
  const asked = provider.replay.map((field) => {
    const value = replay[field];
    const filler = SEALED.includes(field) ? undefined : provider.replay_filler;
    return [field, typeof value === "string" ? value : filler];
  });
  return { ...Object.fromEntries(asked), ...(author === provider.id && replay) };
}
