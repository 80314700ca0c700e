import { sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { CONSULTATION_STATUSES, TRIGGERS } from "../../../../src/vocabulary/reasoning.ts";
import { ADVISORS, disagreementOf, profile, resolutionOf } from "../../../reasoning/desk.ts";
import { aimedAt, openOffice } from "../../office.ts";

const OTHER = { scope: { chat: "oc_other" }, task: "t-other" };
const T1 = aimedAt("t-1");

/** One advisor times out, the two that answer conflict, and a test favours the one that opposes. */
function contested(language = "en") {
  const office = openOffice();
  const { assess, plan, consult, write, conclude, validate } = office;
  const triggers = [{ trigger: "user_challenge", by: "rule", words: "that's wrong" }];
  const assessment = assess({ triggers, hypothesis: "keep the cache", confidence_score: 0.7 });
  const first = plan(assessment, { language }).id;
  consult(first, "ash", "timeout", { diagnostic: "7 polls" });
  const keep = consult(first, "birch", "completed", { conclusion: "keep it" });
  const second = plan(assessment, { language }).id;
  const drop = consult(second, "cedar", "completed", { conclusion: "drop it", stance: "opposes" });
  const positions = [
    { source: "primary", position: "keep" },
    { source: drop, position: "drop" },
  ];
  const disagreement = write({ ...disagreementOf(assessment), positions }).id;
  const settle = () => {
    write(resolutionOf(disagreement, drop));
    const more = { consultations: [keep, drop], rejected: ["keep the cache"] };
    validate(conclude(assessment, more, { draftedBy: "birch" }).id);
  };
  return { ...office, settle };
}

describe("/explain", () => {
  it.each(["en", "zh"])("tells the whole decision as a story in %s", async (language) => {
    const { command, settle } = contested(language);
    settle();
    await expect(await command("explain", { ...T1, language })).toMatchFileSnapshot(`story.${language}.txt`);
  });

  it("concludes nothing and claims no review while a dispute is open", async () => {
    const story = await contested().command("explain", T1);
    expect(story).toContain("No evidence has settled it");
    expect(story).toContain("Nothing has been concluded.");
    expect(story).not.toContain("Reviewed by");
  });

  it.each(["en", "zh"])("has words for every trigger and failure in %s", async (language) => {
    for (const status of CONSULTATION_STATUSES.filter((name) => name !== "completed")) {
      const { assess, plan, consult, conclude, command } = openOffice();
      const assessment = assess({ triggers: TRIGGERS, materiality: "material" });
      consult(plan(assessment, { language }).id, "ash", status);
      conclude(assessment);
      const story = await command("explain", { ...T1, language });
      expect(story).not.toMatch(/[a-z]_[a-z]|undefined|[{}]/);
      expect(story).toMatch(/No other AI reviewed|没有其他 AI 复核/);
    }
  });

  it("calls a review by the drafting provider no independent opinion", async () => {
    const { assess, plan, consult, conclude, command } = openOffice();
    const assessment = assess({ materiality: "material" });
    conclude(assessment, { consultations: [consult(plan(assessment).id, "ash")] }, { draftedBy: "ash" });
    expect(await command("explain", { ...T1, language: "zh" })).toContain("同厂商复核，非独立意见");
  });

  it("does not pass off an earlier review as one of a reused answer", async () => {
    const { assess, plan, consult, conclude, validate, command } = openOffice();
    const first = assess({ materiality: "material" });
    validate(conclude(first, { consultations: [consult(plan(first).id, "ash")] }).id);
    const again = assess({ materiality: "material" }, { task: "t-2" });
    plan(again);
    conclude(again);
    const story = await command("explain", aimedAt("t-2"));
    expect(story).toContain("Nobody reviewed it this time: it reuses the conclusion t-1:4.");
    expect(story).toContain("It has not been validated");
  });

  it("leads with the newest round, folds the earlier ones, and goes to a record that is named", async () => {
    const { assess, write, command } = openOffice();
    write({ kind: "attempt", attempt: "the link", observed_failure: "403" }, { task: "t-1" });
    let follows = assess({ subject: "round 1" });
    expect(await command("explain", T1)).toContain("I tried “the link”, which failed: “403”.");
    for (const round of [2, 3, 4, 5]) follows = assess({ subject: `round ${round}`, follows });
    const subjects = (story) => story.match(/(?<=“round )\d/g).join("");
    expect(subjects(await command("explain", T1))).toBe("5234");
    expect(subjects(await command("explain", { ...T1, argument: "t-1:3" }))).toBe("21");
    expect(await command("explain", { ...T1, argument: "t-1:99" })).toContain("no such id");
  });
});

describe.each(["status", "explain"])("/%s with nothing to show", (name) => {
  it("says why", async () => {
    const { command } = openOffice();
    expect(await command(name)).toContain("not asked me anything");
    expect(await command(name, aimedAt("t-1", "running"))).toContain("still drafting");
    expect(await command(name, aimedAt("t-1", "cancelled"))).toContain("ended before");
  });

  it("treats another chat's task as one that does not exist, for an owner too", async () => {
    const { command, assess } = openOffice();
    assess({ subject: "salaries" }, OTHER);
    const ask = (id) => [{ argument: id }, aimedAt(id), { ...aimedAt(id), argument: `${id}:1` }];
    const replies = (id) => Promise.all(ask(id).map((aim) => command(name, { ...aim, isOwner: true })));
    expect(await replies("t-other")).toEqual(await replies("t-none"));
    expect(await command(name, { ...aimedAt("t-other"), chat: "oc_other" })).toContain("salaries");
  });
});

it("/status names who is awaited, who failed and what is disputed", async () => {
  const office = openOffice();
  office.consult(office.plan(office.assess()).id, "ash", "rate_limited");
  const running = await office.command("status", aimedAt("t-1", "running"));
  expect(running).toMatch(/the card's progress\nAdvisors\nASH was rate limited.\n(?!No answer)/);
  expect(await office.command("status", aimedAt("t-1", "failed"))).toContain("No answer from BIRCH is on record yet.");
  expect(running).toContain("[Stop]");
  const waiting = await contested().command("status", aimedAt("t-1", "waiting_user"));
  expect(waiting).toContain("Status: waiting for the user · disputed");
  expect(waiting).toContain("is it ever hit?");
  expect(waiting).not.toContain("[Stop]");
});

it("/advisors gives each one's state, and the reason where it cannot be asked", async () => {
  const unset = profile("fir", { presence: { status: "not_configured", reason: { zh: "没有密钥", en: "No key." } } });
  const listing = await openOffice([ADVISORS[0], unset]).command("advisors", { language: "zh" });
  expect(listing).toMatch(/1 位可用.*ASH · 可用.*FIR · 未配置 · 没有密钥/s);
  expect(await openOffice([unset]).command("advisors")).toContain("I can ask nobody");
});

it("/advisors folds away a tool that this runtime cannot host and nobody enabled", async () => {
  const reason = { zh: "这里无法运行", en: "Not hosted here." };
  const tool = profile("fir", { transport: "cli", presence: { status: "unavailable", reason } });
  expect(await openOffice([ADVISORS[0], tool]).command("advisors")).toMatch(/turned off \(1\)\nFIR · disabled/);
});

describe("/plan", () => {
  it.each([
    ["", "materiality=material"],
    ["HIGH", "materiality=high"],
    ["很重要，高", "materiality=high&confidence=high"],
    ["--confidence high", "materiality=material&confidence=high"],
    ["confidence=low materiality=critical vision", "materiality=critical&confidence=low&capabilities=vision"],
  ])("%j plans what HTTP plans for %s", async (argument, query) => {
    const office = openOffice();
    const { body } = await (await office.listen()).api(`/plan?${query}`);
    const reply = await office.command("plan", { argument });
    const reasons = [...body.selected, ...body.excluded].map(
      (one) => `${one.advisor.toUpperCase()} · ${one.why ?? one.reason}`,
    );
    for (const line of [body.reason, ...reasons, ...body.local_review]) expect(reply).toContain(line);
    expect(await office.archive.latestTask()).toBeUndefined();
  });

  it.each(["enormous", "high low low", "constructor"])("answers %j with how to type it", async (argument) => {
    expect(await openOffice().command("plan", { argument })).toContain("Importance is one of");
  });
});

it("/check is for owners, and shows no finding of another chat", async () => {
  const { assess, plan, consult, command, db } = openOffice();
  consult(plan(assess({}, OTHER), OTHER).id, "ash", "timeout", {}, OTHER);
  db.run(sql`update records set body = json_set(body, '$.advisor', 'stranger') where kind = 'consultation'`);
  expect(await command("check", { chat: "oc_other" })).toMatch(/^\/check is for the bot's owners/);
  expect(await command("check", { chat: "oc_other", isOwner: true })).toMatch(/1 finding.*t-other:3 names stranger/s);
  const here = await command("check", { isOwner: true });
  expect(here).toMatch(/no findings.*not run · No provider-independent/s);
  expect(here).not.toMatch(/t-other|stranger/);
});

describe("/usage", () => {
  const call = { provider: "p", model: "small", inputTokens: 100, outputTokens: 20, purpose: "draft" };

  it("shows the person and the chat, and other chats only as an owner's total", async () => {
    const { shared, command } = openOffice();
    await shared.addSpend({ ...call, chat: "oc_one", user: "ou_ann", yuan: 1.5 });
    await shared.addSpend({ ...call, chat: "oc_one", user: "ou_bob" });
    await shared.addSpend({ ...call, chat: "oc_other", user: "ou_bob", model: "elsewhere", yuan: 7 });
    const member = await command("usage");
    expect(member).toMatch(/¥1\.50 of ¥10\.00.*¥1\.50 · 2 calls · 200 tokens in, 40 out.*no price.*: 1\./s);
    expect(member).not.toMatch(/¥8\.50|¥7\.00|elsewhere/);
    const owner = await command("usage", { isOwner: true });
    expect(owner).toContain("¥8.50 of ¥50.00");
    expect(owner).not.toContain("elsewhere");
  });

  it.each([
    ["ou_ann", 7.99, "There is room"],
    ["ou_ann", 8, "ask no other AI"],
    ["ou_ann", 10, "cannot answer"],
    ["ou_bob", 40, "ask no other AI"],
  ])("after %s has spent %d, says: %s", async (user, yuan, words) => {
    const { shared, command } = openOffice();
    await shared.addSpend({ ...call, user, yuan });
    expect(await command("usage")).toContain(words);
  });
});
