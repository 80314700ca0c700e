// The models here are scripted, so these tests show that the counting is right, and nothing about real quality.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { evaluate } from "../../src/cli/eval/evaluate.ts";
import { textOf } from "../../src/cli/eval/report-text.ts";
import { databasePath, openDatabase } from "../../src/runtime/node/database.ts";
import { lockHome } from "../../src/runtime/node/lock.ts";
import { ScriptedModels } from "../../src/sandbox/models/scripted-models.ts";
import { createFacts } from "../../src/store/facts.ts";
import { createPolicies } from "../../src/store/policies.ts";
import { systemClock } from "../../src/support/clock.ts";
import { advice, drafted, inputOf, JUDGING, jobOf, json, unsure } from "../support/scripts.ts";

/** For each question, the draft and then the conclusion. The right answer is always "yes". */
const ANSWERS = {
  plain: [drafted("yes")],
  second: [drafted("yes!")],
  third: [drafted("yes!!")],
  missed: [drafted("no")],
  mended: [unsure("no"), "yes, after all"],
  spoiled: [unsure("yes"), "no, after all"],
  sure: [drafted("no", { claim: "no" }), "yes, on a second look"],
  torn: [unsure("no"), "yes or no", "undecided"],
};

const topicOf = (call) => /topic-(\w+)/.exec(JSON.stringify(call.messages))?.[1];

function rig(parts = {}) {
  const home = mkdtempSync(join(tmpdir(), "xiaren-eval-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const usual = (call) => {
    const [draft, answer, verdict = "correct"] = ANSWERS[topicOf(call)] ?? [];
    switch (jobOf(call)) {
      case "mark": {
        const { right_answer, answer_to_mark } = inputOf(call);
        return json({ verdict: answer_to_mark.startsWith(right_answer) ? "right" : "wrong", reason: "compared" });
      }
      case "grade":
        return JUDGING.grade;
      case "conclude":
      case "review":
        return json({ ...JSON.parse(JUDGING.review), verdict, answer });
      default:
        return call.who === "assistant" ? draft : advice(call.who);
    }
  };
  const models = new ScriptedModels({
    script: (call) => parts[jobOf(call)]?.(call, usual) ?? usual(call),
  });
  const said: string[] = [];
  const write = (topics: string[]) =>
    writeFileSync(
      join(home, "q.csv"),
      ["question,answer", ...topics.map((one) => `Is topic-${one.includes(",") ? one : `${one},yes`}`)].join("\n"),
    );
  async function attempt(topics, { environment = {}, speakers = ["assistant", "doubao", "qwen"], ...options } = {}) {
    write(topics);
    models.calls.length = 0;
    return evaluate({
      file: join(home, "q.csv"),
      capYuan: 10,
      environment: { ...models.environment(speakers), XIAREN_HOME: home, ...environment },
      clock: systemClock,
      fetch: models.fetch,
      signal: new AbortController().signal,
      say: (line) => said.push(line),
      showStatus() {},
      ...options,
    });
  }
  const run = async (topics, options?) => {
    const result = await attempt(topics, options);
    if (!result.ok) throw new Error(result.error.join("\n"));
    return result.value;
  };
  const drafts = () => models.callsTo("assistant").filter((call) => jobOf(call) === "draft");
  const marks = () => models.calls.filter((call) => jobOf(call) === "mark");
  return { home, models, said, attempt, run, drafts, marks, parts };
}

const tally = ({ count, of }) => `${count}/${of}`;

test("it counts what became of each question, and lists the misses", async () => {
  const { run, models } = rig();
  const report = await run(["plain", "missed", "mended", "spoiled", "torn"]);
  const { drafts_right, finals_right, wrong_drafts_caught, right_drafts_doubted, consulted } = report;
  expect([drafts_right, finals_right, wrong_drafts_caught, right_drafts_doubted, consulted].map(tally)).toEqual([
    ...["2/5", "2/5", "2/3", "1/2", "3/5"],
  ]);
  expect(report).toMatchObject({ made_right: 1, made_wrong: 1, undecided: 1, failed: 0, unmarked: 0, stopped: null });
  expect(textOf(report)).toMatch(
    /Undecided \(1\)\n {2}line 6.*made wrong \(1\)\n {2}line 5.*not caught \(1\)\n {2}line 3/s,
  );
  expect(textOf(report)).toContain("1 better against 1 worse could be chance");
  expect(models.refusals).toEqual([]);
});

describe("the second opinion", () => {
  const compared = (agree) => () => ({ text: json({ agree, reason: "the other says yes" }), delayMs: 100 });

  test.each([
    [false, "disagreed", "1/1"],
    [true, "agreed", "0/1"],
    [null, "unchecked", "0/1"],
  ])("is waited for when it finds %j", async (agree, finding, share) => {
    const report = await rig({ compare: compared(agree) }).run(["sure"]);
    expect([report.wrong_drafts_caught, report.finals_right].map(tally)).toEqual([share, share]);
    expect(textOf(report)).toContain(`1 ${finding}`);
  });

  test("is taken up after Ctrl+C, though its task is done", async () => {
    const interruption = new AbortController();
    const { run, drafts } = rig({ draft: () => interruption.abort(), compare: compared(false) });
    expect((await run(["sure"], { signal: interruption.signal })).finished).toBe(0);
    expect([(await run(["sure"])).made_right, drafts()]).toEqual([1, []]);
  });
});

test("questions learn nothing of each other or of the right answer, and tools only read", async () => {
  const { run, models, drafts } = rig();
  await run(["mended,hidden-key", "spoiled,hidden-key", "plain,hidden-key"]);
  for (const call of models.calls) {
    const sent = JSON.stringify(call.body);
    expect(new Set(sent.match(/topic-\w+/g)).size).toBe(1);
    expect(sent.includes("hidden-key")).toBe(jobOf(call) === "mark");
  }
  expect(drafts()[0].tools).toContain("run_js");
  expect(drafts()[0].tools.filter((name) => /send_file|generate_image/.test(name))).toEqual([]);
});

describe("marking", () => {
  test("is blind, by another vendor, once for each text, and paid for", async () => {
    const { run, marks } = rig({ mark: (call, usual) => ({ text: usual(call), usage: { input: 1000, output: 0 } }) });
    const report = await run(["plain", "mended"], { speakers: ["assistant", "doubao"] });
    expect(marks().map((call) => [call.who, Object.keys(inputOf(call)).join()])).toEqual(
      Array(3).fill(["doubao", "question,right_answer,answer_to_mark"]),
    );
    expect(report.cost.marking_yuan).toBeGreaterThan(0);
    expect(report.cost.yuan).toBeCloseTo(report.cost.bot_yuan + report.cost.marking_yuan, 3);
    expect(report.marked_by_drafters_vendor).toBe(0);
  });

  test("by the only vendor is said to be so", async () => {
    const { run, said } = rig();
    const report = await run(["plain"], { speakers: ["assistant"] });
    expect(textOf(report)).toContain("The vendor that drafted also marked 1 question");
    expect(said.join("\n")).toContain("No price is known for scripted");
  });

  test.each([["right"], [json({ verdict: "right, wrong or unclear" })], [{ error: { status: 400 } }]])(
    "%j leaves the question out of the shares, and the next run only marks",
    async (junk) => {
      const { run, parts, drafts } = rig({ mark: (call) => (topicOf(call) === "missed" ? junk : undefined) });
      const first = await run(["plain", "missed"]);
      expect([first.unmarked, tally(first.finals_right), tally(first.wrong_drafts_caught)]).toEqual([1, "1/1", "0/0"]);
      delete parts.mark;
      const second = await run(["plain", "missed"]);
      expect([second.unmarked, tally(second.finals_right), drafts()]).toEqual([0, "1/2", []]);
    },
  );
});

describe("running again", () => {
  test("a finished run gives the same report for nothing, until it is asked afresh", async () => {
    const { run, models, drafts } = rig();
    const first = await run(["plain", "mended"]);
    expect([await run(["plain", "mended"]), models.calls]).toEqual([first, []]);
    const fresh = await run(["plain", "mended"], { fresh: true });
    expect([drafts().length, fresh.cost.marking_yuan]).toEqual([2, first.cost.marking_yuan]);
  });

  test("an edited file pays for new questions, and for marks against changed answers", async () => {
    const { run, drafts, marks } = rig();
    await run(["plain", "missed", "second"]);
    const report = await run(["third", "missed,no", "plain"]);
    expect([drafts().map(topicOf), marks().map(topicOf)]).toEqual([["third"], ["third", "missed"]]);
    expect(tally(report.finals_right)).toBe("3/3");
  });

  test.each([
    [{ XIAREN_ASSISTANT_MODEL: "another" }, 1],
    [{ XIAREN_CONFIDENCE_THRESHOLD: "0.7" }, 1],
    [{ XIAREN_DISABLE: "qwen" }, 1],
    [{ XIAREN_SECOND_OPINION: "off" }, 1],
    [{ XIAREN_SEARCH: "off" }, 1],
    [{ TAVILY_API_KEY: "a-search-key" }, 1],
    [{ XIAREN_DAILY_BUDGET: "1", PORT: "1234", ARK_API_KEY: "a-replaced-key", OPENAI_API_KEY: "not-enabled" }, 0],
  ])("with %j, %i questions are asked again", async (environment, asked) => {
    const { run, drafts } = rig();
    await run(["plain"]);
    await run(["plain"], { environment });
    expect(drafts()).toHaveLength(asked);
  });

  test.each(["draft", "grade", "conclude", "mark"])("Ctrl+C during the %s pays for no call twice", async (job) => {
    const topics = ["mended", "plain"];
    const whole = rig();
    await whole.run(topics);
    const interruption = new AbortController();
    const { run, models } = rig({ [job]: () => interruption.abort() });
    expect((await run(topics, { signal: interruption.signal })).stopped).toBe("interrupted");
    const before = models.calls.map(jobOf);
    expect(await run(topics)).toMatchObject({ finished: 2, made_right: 1, stopped: null });
    expect([...before, ...models.calls.map(jobOf)]).toEqual(whole.models.calls.map(jobOf));
  });

  test("a question that was cut short and then deleted is not paid for", async () => {
    const interruption = new AbortController();
    const { run, models } = rig({ draft: () => interruption.abort() });
    await run(["mended"], { signal: interruption.signal });
    await run(["plain"]);
    expect(new Set(models.calls.map(topicOf))).toEqual(new Set(["plain"]));
  });
});

describe("cost", () => {
  const dear = (call, usual) => ({ text: usual(call), usage: { input: 1_000_000, output: 0 } });

  test("no request starts once the cap is reached, in this run or the next, until it is raised", async () => {
    const { run, models, drafts } = rig({
      draft: (call, usual) => (call.who === "assistant" ? undefined : dear(call, usual)),
    });
    const capped = await run(["mended", "plain"], { capYuan: 0.5 });
    expect([capped.stopped, capped.finished, models.calls.length]).toEqual(["cap", 0, 2]);
    expect([(await run(["mended", "plain"], { capYuan: 0.5 })).stopped, models.calls]).toEqual(["cap", []]);
    const raised = await run(["mended", "plain"], { capYuan: 100 });
    expect([raised.finished, raised.made_right, drafts().map(topicOf)]).toEqual([2, 1, ["plain"]]);
  });

  test("a dry run states it and calls nobody", async () => {
    const { run, models, said } = rig();
    const forecast = await run(["plain", "mended"], { dryRun: true, speakers: ["doubao", "deepseek"] });
    expect([forecast.to_ask, models.calls]).toEqual([2, []]);
    expect(forecast.high_yuan).toBeGreaterThan(forecast.likely_yuan);
    expect(said.join("\n")).toMatch(/Likely cost: about ¥0\.\d*[1-9]/);
  });

  test("the daily budget does not hold an evaluation back", async () => {
    const report = await rig().run(["mended"], { environment: { XIAREN_DAILY_BUDGET: "0" } });
    expect(tally(report.consulted)).toBe("1/1");
  });
});

test("failures count as not right, three in a row stop it, and the next run asks those again", async () => {
  const { run, parts } = rig({ draft: () => ({ error: { status: 401 } }), review: () => ({ error: { status: 401 } }) });
  const topics = ["plain", "second", "third", "missed"];
  const broken = await run(topics, { speakers: ["assistant"] });
  expect([broken.stopped, broken.failed, tally(broken.finals_right)]).toEqual(["failing", 3, "0/3"]);
  delete parts.draft;
  const mended = await run(topics, { speakers: ["assistant"] });
  expect([mended.stopped, mended.failed, tally(mended.finals_right)]).toEqual([null, 0, "3/4"]);
});

test("with no key it says so, and stores nothing", async () => {
  const { attempt, home } = rig();
  expect((await attempt(["plain"], { speakers: [] })).error[0]).toMatch(/^No model is configured/);
  expect(existsSync(join(home, "evaluations"))).toBe(false);
});

test("beside a server it takes the operator's policy, and writes nothing to the team's database", async () => {
  const { run, home } = rig();
  const unlock = lockHome(home).value;
  const team = openDatabase(home, { locked: true }).value;
  createPolicies({}, createFacts(team.db)).change("operator", { confidenceThreshold: 0.1 });
  const version = () => team.db.$client.pragma("data_version", { simple: true });
  const before = version();
  const report = await run(["mended"]);
  expect([tally(report.consulted), version(), existsSync(databasePath(home))]).toEqual(["0/1", before, true]);
  team.close();
  unlock();
});
