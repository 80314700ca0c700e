import { expect, test } from "vitest";
import { openDesk } from "../../reasoning/desk.ts";
import { siteOf, TOKEN } from "./site.ts";

test.each(["/cockpit", "/cockpit/tasks/t-1"])("%s says how many calls were counted by estimate", async (path) => {
  const desk = openDesk();
  desk.assess();
  const headers = { authorization: `Bearer ${TOKEN}`, "accept-language": "en" };
  const page = async () => (await siteOf(desk, TOKEN).request(path, { headers })).text();
  const call = { provider: "ash", model: "m", inputTokens: 9, outputTokens: 9, yuan: 1, purpose: "draft", task: "t-1" };
  await desk.shared.addSpend(call);
  expect(await page()).not.toContain("by estimate");
  await desk.shared.addSpend({ ...call, estimated: true });
  expect(await page()).toContain("by estimate, as they were stopped or cut or reported no usage: 1.");
});
