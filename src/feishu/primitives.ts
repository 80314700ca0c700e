import type { Context } from "hono";

type Bytes = Uint8Array<ArrayBuffer>;

/**
 * What a webhook does for each event. The web's version works everywhere, but Node has its own, because there each
 * WebCrypto call is a slow trip to a worker pool, and requests and responses are copies of its own objects.
 */
export interface Primitives {
  /** Lower-case hex of the SHA-256 of `prefix` followed by `body`. */
  sha256(prefix: string, body: Bytes): string | Promise<string>;
  /** AES-256-CBC under the SHA-256 of `secret`. The function takes base64 of IV and ciphertext, and throws on junk. */
  decrypter(secret: string): (sealed: string) => string | Promise<string>;
  /** `name` is in lower case. */
  header(context: Context, name: string): string | undefined;
  acknowledge(context: Context, answer: object): Response;
}

const encoder = new TextEncoder();

export const webPrimitives: Primitives = {
  async sha256(prefix, body) {
    const digest = await crypto.subtle.digest("SHA-256", await new Blob([prefix, body]).arrayBuffer());
    return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
  },
  decrypter(secret) {
    let key: CryptoKey | undefined;
    return async (sealed) => {
      if (!key) {
        const raw = await crypto.subtle.digest("SHA-256", encoder.encode(secret));
        key = await crypto.subtle.importKey("raw", raw, "AES-CBC", false, ["decrypt"]);
      }
      const bytes = Uint8Array.from(atob(sealed), (character) => character.charCodeAt(0));
      const plain = await crypto.subtle.decrypt(
        { name: "AES-CBC", iv: bytes.subarray(0, 16) },
        key,
        bytes.subarray(16),
      );
      return new TextDecoder().decode(plain);
    };
  },
  header: (context, name) => context.req.header(name),
  acknowledge: (context, answer) => context.json(answer),
};

/** Takes a time that depends only on the length of `expected`. */
export function sameSecret(given: string | undefined, expected: string): boolean {
  if (given === undefined) return false;
  let difference = given.length ^ expected.length;
  for (let index = 0; index < expected.length; index++)
    difference |= given.charCodeAt(index) ^ expected.charCodeAt(index);
  return difference === 0;
}
