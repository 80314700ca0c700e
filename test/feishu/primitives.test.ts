import fc from "fast-check";
import { expect, test } from "vitest";
import { nodePrimitives } from "../../src/feishu/node/primitives.ts";
import { webPrimitives } from "../../src/feishu/primitives.ts";
import { encrypt } from "../../src/sandbox/feishu/webhook.ts";

const outcomeOf = async (decrypt, sealed) => {
  try {
    await decrypt(sealed);
    return "read";
  } catch {
    return "refused";
  }
};

test("Node's decrypter refuses the junk that WebCrypto refuses, and reads the next event whole", async () => {
  const [onNode, onWeb] = [nodePrimitives.decrypter("key"), webPrimitives.decrypter("key")];
  const junk = fc.oneof(fc.uint8Array({ maxLength: 70, size: "max" }), fc.uint8Array({ minLength: 48, maxLength: 48 }));
  const iv = fc.uint8Array({ minLength: 16, maxLength: 16 });
  await fc.assert(
    fc.asyncProperty(junk, fc.string({ unit: "grapheme", maxLength: 40 }), iv, async (bytes, text, iv) => {
      const sealed = Buffer.from(bytes).toString("base64");
      expect(await outcomeOf(onNode, sealed)).toBe(await outcomeOf(onWeb, sealed));
      expect(onNode(encrypt(text, "key", iv))).toBe(text);
    }),
    { seed: 1, numRuns: 400 },
  );
});
