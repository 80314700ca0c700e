import { expect, onTestFinished, test } from "vitest";
import { review } from "../../../src/surfaces/peer/review.ts";
import { question } from "../../advisors/contract.ts";
import { cast } from "../../support/scripts.ts";
import { VirtualWorld } from "../../support/virtual-world.ts";

test("a peer's review that the budget has no room for asks no advisor, and counts against none", async () => {
  const world = new VirtualWorld({ script: cast({}), environment: { XIAREN_DAILY_BUDGET: "1" } });
  onTestFinished(() => world.stop());
  const { roster, shared, policies, settings, clock, log } = world.bot.services;
  await shared.addSpend({ provider: "p", model: "m", inputTokens: 1, outputTokens: 1, yuan: 0.8, purpose: "peer" });
  const advisors = [roster.get("doubao"), roster.get("qwen")];
  const reviewed = await review(
    { question: question("q", "怎么做"), advisors, onProgress() {}, onSpend() {} },
    { roster, shared, policyFor: policies.policyFor, timing: settings.timing, clock, log },
    new AbortController().signal,
  );
  expect(reviewed).toMatchObject({ error: { kind: "unavailable", detail: expect.stringContaining("budget") } });
  expect([world.models.calls, await shared.health()]).toEqual([[], []]);
});
