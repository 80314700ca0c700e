import { describe, expect, test } from "vitest";
import { planFor, type Question } from "../../src/reasoning/plan.ts";
import type { Plan } from "../../src/reasoning/plan-schema.ts";
import { DAY } from "../../src/support/clock.ts";
import { MATERIALITIES, type Mode } from "../../src/vocabulary/reasoning.ts";
import { ADVISORS, available, disagreementOf, openDesk, profile } from "./desk.ts";

const planOf = (question: Partial<Question>, mode: Mode = "standard", profiles = ADVISORS) =>
  planFor({
    mode,
    availability: available(profiles, mode),
    question: { materiality: "high", confidence: "medium", ...question },
    language: "en",
  });
const chosen = (plan: Plan) => plan.selected.map(({ advisor }) => advisor);
const ASKED: Partial<Question> = { triggers: [{ trigger: "explicit_request" }] };
const OFF = { status: "disabled", reason: { zh: "未启用", en: "Turned off." } } as const;

test.each<[Mode, number[]]>([
  ["ci", [0, 0, 0, 0, 0]],
  ["fast", [0, 0, 0, 1, 1]],
  ["standard", [0, 0, 1, 2, 2]],
  ["offline", [0, 0, 1, 2, 2]],
  ["strict", [0, 0, 1, 2, 3]],
])("the budgets of mode %s", (mode, budgets) => {
  const row = (question: Partial<Question>) =>
    MATERIALITIES.map((materiality) => planOf({ materiality, ...question }, mode).budget);
  expect(row({})).toEqual(budgets);
  expect(row({ confidence: "high" })).toEqual(budgets.map((budget) => Math.max(0, budget - 1)));
  expect(row(ASKED)).toEqual(budgets.map((budget) => (mode === "ci" ? 0 : Math.max(1, budget))));
});

test("a plan says when the mode alone kept advisors out", () => {
  expect(planOf({ materiality: "material" }, "fast")).toMatchObject({
    suppressed: true,
    reason: expect.stringContaining("fast mode"),
  });
  expect(planOf(ASKED, "ci").suppressed).toBe(true);
  expect(planOf({}, "offline").suppressed).toBe(true);
  expect(planOf({}, "offline", [profile("ash", { local: true })]).suppressed).toBeUndefined();
  expect(planOf({ materiality: "low" }, "fast").suppressed).toBeUndefined();
  expect(planOf({}, "standard", []).suppressed).toBeUndefined();
});

test("with nobody to ask, what is material gets a local review", () => {
  expect(planOf({}, "standard", [])).toMatchObject({ outcome: "decide_locally", local_review: { length: 5 } });
  expect(planOf({ materiality: "low" })).toMatchObject({ outcome: "decide_locally", local_review: [] });
  expect(planOf({})).toMatchObject({ outcome: "consult", local_review: [] });
});

describe("selection", () => {
  const profiles = [
    profile("ash"),
    profile("ash-web", { provider: "ash" }),
    profile("birch", { capabilities: ["independent_reasoning", "code_review"] }),
    profile("cedar", { capabilities: ["code_review", "security_review"] }),
    profile("elm", { capabilities: ["vision"] }),
    profile("elm-web", { provider: "elm", presence: OFF }),
    profile("fir", { presence: OFF }),
  ];

  test.each<[Partial<Question>, string[]]>([
    [{}, ["ash", "birch"]],
    [{ prefer: ["elm"] }, ["elm", "ash"]],
    [{ prefer: ["cedar", "birch", "ash"] }, ["cedar", "birch"]],
    [{ prefer: ["ash", "ash-web", "elm"] }, ["ash", "elm"]],
    [{ prefer: ["fir", "unheard-of"] }, ["ash", "birch"]],
    [{ capabilities: ["code_review", "security_review", "vision"] }, ["cedar", "elm"]],
    [{ capabilities: ["architecture_review"] }, ["ash", "birch"]],
  ])("%j selects %j", (question, expected) => expect(chosen(planOf(question, "standard", profiles))).toEqual(expected));

  test("everyone left out has a reason, and a name that cannot be honoured is mentioned", () => {
    const plan = planOf({ prefer: ["fir", "elm", "elm-web"] }, "standard", profiles);
    expect(plan.reason).toMatch(/not available: FIR\.$/);
    expect(plan.excluded).toContainEqual({ advisor: "fir", status: "disabled", reason: "Turned off." });
    expect(plan.excluded).toContainEqual({
      advisor: "birch",
      status: "available",
      reason: expect.stringContaining("budget"),
    });
  });
});

describe("planning again", () => {
  test("asks the next for what is still missing, until nobody is left", () => {
    const { assess, plan, consult } = openDesk();
    const assessment = assess();
    const first = plan(assessment).id;
    consult(first, "ash", "timeout");
    const second = plan(assessment);
    expect([second.body.plan.budget, chosen(second.body.plan)]).toEqual([1, ["cedar"]]);
    consult(first, "birch");
    consult(second.id, "cedar", "no_answer");
    consult(plan(assessment).id, "elm", "error");
    const last = plan(assessment, { language: "zh" }).body.plan;
    expect(last).toMatchObject({ budget: 1, outcome: "decide_locally", reason: expect.stringContaining("都已问过") });
    expect(last.excluded).toHaveLength(4);
  });

  test("asks nobody more once the budget is met", () => {
    const { assess, plan, consult } = openDesk();
    const assessment = assess({ materiality: "material" });
    consult(plan(assessment).id, "ash");
    expect(plan(assessment).body.plan).toMatchObject({ budget: 0, selected: [] });
  });

  test("a further round has a fresh budget, and ranks last all who were asked along the chain", () => {
    const { assess, plan, consult } = openDesk();
    const round = (task: string, more: Record<string, unknown>) => {
      const assessment = assess({ materiality: "material", ...more }, { task });
      const { id, body } = plan(assessment);
      for (const advisor of chosen(body.plan)) consult(id, advisor);
      return { follows: assessment, asked: chosen(body.plan) };
    };
    const second = round("t-2", { follows: round("t-1", {}).follows, materiality: "high" });
    expect(second.asked).toEqual(["birch", "cedar"]);
    expect(round("t-3", { follows: second.follows, materiality: "high" }).asked).toEqual(["elm", "ash"]);
    expect(round("t-4", { follows: second.follows, prefer: "birch" }).asked).toEqual(["birch"]);
  });
});

describe("reuse", () => {
  function settled() {
    const desk = openDesk();
    const assessment = desk.assess({ subject: "Redis 缓存多久过期？" });
    const consultation = desk.consult(desk.plan(assessment).id, "ash");
    const prior = desk.conclude(assessment, { consultations: [consultation] }).id;
    desk.validate(prior);
    const ask = (more = {}, options = {}) => {
      const asked = desk.assess({ subject: "ＲＥＤＩＳ缓存多久过期", ...more }, { task: "t-2", ...options });
      return desk.plan(asked, { scope: "operator" }).body;
    };
    return { ...desk, assessment, consultation, prior, ask };
  }

  test("names the validated conclusion and its date, for 30 days", async () => {
    const { ask, prior, clock } = settled();
    await clock.advance(30 * DAY - 1);
    expect(ask().plan).toMatchObject({
      outcome: "reuse_prior",
      prior,
      selected: [],
      reason: expect.stringContaining("2026-12-01"),
    });
    await clock.advance(1);
    expect(ask().plan.outcome).toBe("consult");
  });

  test.each([
    { triggers: ["user_challenge"] },
    { triggers: ["explicit_request"] },
    { evidence: [{ kind: "file", reference: "app.log" }] },
    { new_evidence: true },
    { follows: "t-1:1" },
    { materiality: "low" },
    { subject: "Redis 缓存多久淘汰" },
  ])("is ruled out by %j", (more) => expect(settled().ask(more).plan.outcome).not.toBe("reuse_prior"));

  test("never crosses to another chat, or to a task of none", () => {
    for (const scope of [{ chat: "oc_other" }, "operator"])
      expect(settled().ask({}, { scope }).plan.outcome).toBe("consult");
  });

  type Settled = ReturnType<typeof settled>;
  const correct = ({ conclude, assess }: Settled, supersedes: string) =>
    conclude(assess({}, { task: "t-3" }), { supersedes });
  const reuse = ({ conclude, ask }: Settled) => conclude(ask().assessment).id;

  test.each<[string, (desk: Settled) => unknown]>([
    ["fails a later validation", (desk) => desk.validate(desk.prior, "fail")],
    ["is disputed", (desk) => desk.write(disagreementOf(desk.assessment, "primary", desk.consultation))],
    ["is superseded", (desk) => correct(desk, desk.prior)],
    ["passes again after being superseded", (desk) => [correct(desk, desk.prior), desk.validate(desk.prior)]],
    ["loses its correction to forgetting", (desk) => [correct(desk, desk.prior), desk.book.forget("oc_one", "t-3")]],
    ["is forgotten", (desk) => desk.book.forget("oc_one", "t-1")],
    ["fails where it was reused", (desk) => desk.validate(reuse(desk), "fail")],
    ["is corrected where it was reused", (desk) => correct(desk, reuse(desk))],
  ])("ends when the conclusion %s", (_, happen) => {
    const desk = settled();
    happen(desk);
    expect(desk.ask().plan.outcome).toBe("consult");
  });
});
