import { expect, test, vi } from "vitest";
import { redact } from "../../src/support/redact/redactor.ts";
import { rememberingClean } from "../../src/support/redact/remember-clean.ts";

test("a clean text is examined once, and one with a secret every time", () => {
  const examine = vi.fn(redact);
  const remembering = rememberingClean(examine);
  const texts = ["多少钱", `sk-${"0123456789abcdef".repeat(2)}`];
  for (const text of [...texts, ...texts]) expect(remembering(text)).toEqual(redact(text));
  expect(examine).toHaveBeenCalledTimes(3);
});

test("a text that holds no certain secret is still searched for likely ones", () => {
  const remembering = rememberingClean(redact);
  const text = "password=Xk7#pQ2vLm9z";
  expect(remembering(text, "certain").text).toBe(text);
  expect(remembering(text).text).toBe("password=[REDACTED]");
});
