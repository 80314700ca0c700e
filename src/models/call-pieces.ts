import { z } from "zod";
import { parseJson } from "../support/json.ts";
import type { ToolCall } from "./model.ts";

const text = z.string().nullish();

export const callPieceSchema = z.looseObject({
  index: z.int().nullish(),
  id: text,
  function: z
    .looseObject({
      name: text,
      // Some servers send the object itself.
      arguments: z.union([text, z.looseObject({}).transform((input) => JSON.stringify(input))]).optional(),
    })
    .nullish(),
});

type Piece = z.infer<typeof callPieceSchema>;

const isWhole = (json: string): boolean => /\}\s*$/.test(json.slice(-20)) && parseJson(json).ok;

function withKnown(earlier: ToolCall["extra"], fields: Record<string, unknown>): ToolCall["extra"] {
  const known = Object.entries(fields).filter(([, value]) => value !== null && value !== "");
  return known.length > 0 ? { ...earlier, ...Object.fromEntries(known) } : earlier;
}

/** Joins streamed tool calls. Servers reuse an index, leave it out, repeat an id, or give each piece a new one. */
export class CallPieces {
  readonly #calls: ToolCall[] = [];
  readonly #byIndex = new Map<number, ToolCall>();
  readonly #byId = new Map<string, ToolCall>();

  /** The call that a piece continues, if it does not begin one. */
  #continued({ index, id, function: called }: Piece): ToolCall | undefined {
    const atIndex = typeof index === "number" ? this.#byIndex.get(index) : this.#calls.at(-1);
    const sameId = id ? (atIndex?.id === id ? atIndex : this.#byId.get(id)) : undefined;
    if (!called?.name) return sameId ?? atIndex ?? (id ? undefined : this.#calls.at(-1));
    const isNewId = Boolean(id && atIndex?.id && atIndex.name);
    const call = sameId ?? (isNewId ? undefined : atIndex);
    if (!call || !isWhole(call.arguments)) return call;
    if (!sameId || called.name !== call.name) return undefined;
    const addsNoCall = call === atIndex && (!called.arguments || call.arguments === "{}");
    return addsNoCall || called.arguments === call.arguments ? call : undefined;
  }

  add(piece: Piece): void {
    const { index, id, type: _, function: called, ...extra } = piece;
    const { name, arguments: input, ...functionExtra } = called ?? {};
    const continued = this.#continued(piece);
    const call = continued ?? { id: "", name: "", arguments: "" };
    if (!continued) this.#calls.push(call);
    if (typeof index === "number") this.#byIndex.set(index, call);
    if (id) this.#byId.set(id, call);
    call.id ||= id ?? "";
    if (name && name !== call.name) call.name = name.startsWith(call.name) ? name : call.name + name;
    if (input) {
      // Some send an empty object first, or the whole input once more at the end.
      const replaces =
        input.startsWith("{") && (call.arguments === "{}" || (input === call.arguments && isWhole(input)));
      call.arguments = replaces ? input : call.arguments + input;
    }
    const [outer, inner] = [withKnown(call.extra, extra), withKnown(call.functionExtra, functionExtra)];
    Object.assign(call, outer && { extra: outer }, inner && { functionExtra: inner });
  }

  get calls(): ToolCall[] {
    // A last piece that only names its tool again is no further call.
    return this.#calls.filter(
      (call, at) => call.arguments || (call.name && (call.id || call.name !== this.#calls[at - 1]?.name)),
    );
  }
}

/** Gives every call an id that no other has, here or in `taken`: vendors refuse a conversation that repeats one. */
export function withOwnIds(calls: (Omit<ToolCall, "id"> & { id?: string })[], taken: string[]): ToolCall[] {
  const used = new Set(taken);
  let count = 0;
  return calls.map((call) => {
    let { id } = call;
    while (!id || used.has(id)) id = `call_${count++}`;
    used.add(id);
    return { ...call, id };
  });
}
