import { createDecipheriv, hash } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Primitives } from "../primitives.ts";

const BLOCK_BYTES = 16;

function unpadded(bytes: Buffer): Buffer {
  const length = bytes.at(-1) ?? 0;
  if (length < 1 || length > BLOCK_BYTES || bytes.subarray(-length).some((byte) => byte !== length))
    throw new Error("bad padding");
  return bytes.subarray(0, -length);
}

export const nodePrimitives: Primitives = {
  sha256: (prefix, body) => hash("sha256", Buffer.concat([Buffer.from(prefix), body])),
  decrypter(secret) {
    // Making a decipher costs more than using it. In CBC a block depends only on the one before it, so one decipher
    // serves every event: it is fed the IV as a block, and what it makes of that block is dropped.
    const key = hash("sha256", secret, "buffer");
    const decipher = createDecipheriv("aes-256-cbc", key, Buffer.alloc(BLOCK_BYTES)).setAutoPadding(false);
    return (sealed) => {
      const bytes = Buffer.from(sealed, "base64");
      // A part of a block would stay in the decipher, and spoil the next event.
      if (bytes.length < 2 * BLOCK_BYTES || bytes.length % BLOCK_BYTES !== 0) throw new Error("not whole blocks");
      return unpadded(decipher.update(bytes).subarray(BLOCK_BYTES)).toString();
    };
  },
  header(context, name) {
    const incoming = (context.env as HttpBindings | undefined)?.incoming;
    return incoming ? incoming.headers[name]?.toString() : context.req.header(name);
  },
  acknowledge(context, answer) {
    const outgoing = (context.env as HttpBindings | undefined)?.outgoing;
    if (!outgoing) return context.json(answer);
    outgoing.setHeader("content-type", "application/json").end(JSON.stringify(answer));
    return RESPONSE_ALREADY_SENT;
  },
};
