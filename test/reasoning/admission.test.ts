import { describe, expect, test } from "vitest";
import { CAPS } from "../../src/reasoning/records.ts";
import { clip } from "../../src/support/text.ts";
import { conclusionOf, disagreementOf, EVIDENCE, openDesk, resolutionOf } from "./desk.ts";

const failure = (kind: string, words: string | RegExp) => ({
  ok: false,
  error: { kind, message: typeof words === "string" ? expect.stringContaining(words) : expect.stringMatching(words) },
});
const refused = (words: string | RegExp) => failure("refused", words);

/** A high assessment whose plan selected ash and birch. */
function planned() {
  const desk = openDesk();
  const assessment = desk.assess();
  return { ...desk, assessment, first: desk.plan(assessment).id };
}

describe("malformed input", () => {
  test.each([
    [null, "record must be of type object"],
    [undefined, "record is missing"],
    [{ kind: "opinion" }, "record.kind must be one of assessment, plan,"],
    [{ kind: "assessment" }, "record.subject is missing"],
    [{ kind: "assessment", subject: " \u0000\n" }, "must not be blank"],
    [{ kind: "assessment", subject: "x", colour: "red" }, "colour, which is not one of its fields"],
    [{ kind: "assessment", subject: "x", materiality: "enormous" }, "trivial, low, material, high, critical"],
    [{ kind: "assessment", subject: "x", confidence_score: 35 }, "record.confidence_score"],
    [{ kind: "assessment", subject: "x", evidence: EVIDENCE[0] }, "record.evidence must be of type array"],
    [{ kind: "assessment", subject: "x", evidence: [{ kind: "rumour", reference: "x" }] }, "record.evidence.0.kind"],
    [{ kind: "assessment", subject: "x", triggers: ["hunch"] }, "explicit_request"],
    [{ kind: "assessment", subject: "x".repeat(CAPS.subject + 2) }, "at most 500 characters"],
    [{ kind: "plan", assessment: "t-1:1", plan: {} }, "the writer computes"],
    [{ kind: "plan", assessment: "t-1:1", availability: [] }, "the writer computes"],
    [{ kind: "consultation", plan: "t-1:2", advisor: "ash", status: "error", provider: "x" }, "the writer computes"],
    [conclusionOf("t-1:1", { reviewed_by: ["ash"] }), "the writer computes"],
    [conclusionOf("t-1:1", { independent_review_count: 9 }), "the writer computes"],
    [conclusionOf("t-1:1", { drafted_by: "nobody" }), "the writer computes"],
  ])("%j", (record, words) => {
    const { offer, book } = planned();
    expect(offer(record, { task: "t-1" })).toEqual(failure("malformed", words));
    expect(book.ofTask("operator", "t-1")).toHaveLength(2);
  });

  test.each(["", "all", "ALL", "..", "a/b", "a\\b", "a:1", ".hidden", "end.", "nul", "xiaren.db-wal", "x".repeat(65)])(
    "the task name %j",
    (task) =>
      expect(openDesk().offer({ kind: "assessment", subject: "x" }, { task })).toEqual(failure("malformed", /^task /)),
  );

  test("a text clipped to its cap fits", () => {
    expect(openDesk().assess({ subject: clip("长".repeat(9999), CAPS.subject) }, { task: "缓存.v2" })).toBe(
      "缓存.v2:1",
    );
  });
});

describe("an assessment", () => {
  test("gets its defaults, and its shorthands are spelled out", () => {
    const triggers = ["low_confidence", { trigger: "user_challenge", by: "rule", words: "不对" }];
    const record = openDesk().write(
      { kind: "assessment", subject: "x", triggers, prefer: "elm" },
      { scope: "operator" },
    );
    expect(record).toEqual({
      id: "default:1",
      task: "default",
      recorded_at: "2026-12-01T02:00:00.000Z",
      redacted: [],
      body: {
        kind: "assessment",
        subject: "x",
        materiality: "low",
        confidence: "medium",
        triggers: [{ trigger: "low_confidence" }, triggers[1]],
        prefer: ["elm"],
      },
    });
  });

  test.each([
    [true, true],
    [false, false],
    ["a new log", true],
    ["", false],
    ["false", false],
    [EVIDENCE, true],
    [[], false],
  ])("reads new_evidence %j as %j", (given, stored) => {
    const record = openDesk().write({ kind: "assessment", subject: "x", new_evidence: given }, { task: "t-1" });
    expect(record.body.new_evidence).toBe(stored);
  });

  test.each(["material", "high", "critical"])("that is %s needs evidence", (materiality) => {
    const record = { kind: "assessment", subject: "x", materiality, evidence: [] };
    expect(openDesk().offer(record, { task: "t-1" })).toEqual(refused("needs evidence"));
  });
});

describe("references", () => {
  const referring = (id: string) => [
    { kind: "assessment", subject: "x", follows: id },
    { kind: "plan", assessment: id },
    { kind: "consultation", plan: id, advisor: "ash", status: "timeout" },
    disagreementOf(id, "primary", "x"),
    resolutionOf(id, "primary"),
    conclusionOf(id),
    conclusionOf("t-1:1", { supersedes: id }),
    { kind: "validation", conclusion: id, check: "x", outcome: "pass" },
    { kind: "attempt", assessment: id, attempt: "x", observed_failure: "y" },
  ];
  const citing = (reference: string) => ({
    kind: "assessment",
    subject: "x",
    evidence: [{ kind: "record", reference }],
  });

  test("to a missing record are refused", () => {
    const { offer } = planned();
    for (const id of ["t-1:99", "t-1:01", "nonsense"]) {
      for (const record of [...referring(id), citing(id)])
        expect(offer(record, { task: "t-1" })).toEqual(refused("not found"));
    }
  });

  test("to a missing record are what is refused when no task is named", () => {
    expect(openDesk().offer({ kind: "plan", assessment: "t-1:1" })).toEqual(refused("t-1:1, which was not found"));
  });

  test("to the wrong kind are refused", () => {
    const { offer, write } = planned();
    const attempt = write({ kind: "attempt", attempt: "x", observed_failure: "y" }, { task: "t-1" });
    for (const record of referring(attempt.id))
      expect(offer(record, { task: "t-1" })).toEqual(refused("is of kind attempt"));
  });

  test("to another chat are refused in the same words as to nothing, and for the operator too", () => {
    const [{ offer, assess }, without] = [planned(), planned()];
    const theirs = assess({}, { task: "t-2", scope: { chat: "oc_other" } });
    for (const record of [...referring(theirs), citing(theirs)]) {
      expect(offer(record, { task: "t-1" })).toEqual(without.offer(record, { task: "t-1" }));
      expect(offer(record, { task: "t-1", scope: "operator" }).ok).toBe(false);
    }
    expect(offer({ kind: "assessment", subject: "x" }, { task: "t-2" })).toEqual(refused("not found in this chat"));
  });

  test("give the task, and only follows and supersedes cross to another", () => {
    const { offer, write, assess, conclude, assessment } = planned();
    expect(write({ kind: "assessment", subject: "x", follows: assessment }).task).toBe("t-1");
    expect(offer({ kind: "plan", assessment }, { task: "t-2" })).toEqual(refused("is of task t-1"));
    const supersedes = conclude(assessment).id;
    expect(conclude(assess({ follows: assessment }, { task: "t-2" }), { supersedes }).id).toBe("t-2:2");
  });

  test("a chat cannot take the default task", () => {
    expect(openDesk().offer({ kind: "assessment", subject: "x" })).toEqual(refused("name one of its own"));
  });
});

describe("a consultation", () => {
  test.each([
    [{ advisor: "cedar", status: "timeout" }, "did not select cedar; it selected ash, birch"],
    [{ status: "completed", stance: "supports" }, "needs both conclusion and stance"],
    [{ status: "completed", conclusion: "x" }, "needs both conclusion and stance"],
    [{ status: "timeout", conclusion: "x" }, "has no conclusion"],
  ])("is refused with %j", (fields, words) => {
    const { offer, first } = planned();
    expect(offer({ kind: "consultation", plan: first, advisor: "ash", ...fields })).toEqual(refused(words));
  });

  test("is recorded once for a plan and advisor, and not after the conclusion", () => {
    const { consult, conclude, assessment, first } = planned();
    consult(first, "ash", "timeout");
    expect(() => consult(first, "ash")).toThrow("already records ash");
    conclude(assessment);
    expect(() => consult(first, "birch")).toThrow("is concluded");
  });
});

describe("a disagreement", () => {
  test("needs two distinct sources that completed for its own assessment", () => {
    const { offer, assess, plan, consult, assessment, first } = planned();
    const [answered, silent] = [consult(first, "ash"), consult(first, "birch", "timeout")];
    const elsewhere = consult(plan(assess()).id, "ash");
    for (const sources of [[], ["primary"], [answered, answered]]) {
      expect(offer(disagreementOf(assessment, ...sources))).toEqual(refused("two distinct sources"));
    }
    for (const source of [silent, elsewhere, first, "ash"]) {
      expect(offer(disagreementOf(assessment, "primary", source))).toEqual(refused(`Source ${source} is neither`));
    }
  });

  test("is settled once and by evidence, though two of three agree", () => {
    const { offer, write, consult, conclude, assessment, first } = planned();
    const consultations = [consult(first, "ash"), consult(first, "birch", "completed", { stance: "opposes" })] as const;
    const { id } = write(disagreementOf(assessment, "primary", ...consultations));
    const [majority, lone] = consultations;
    expect(offer(conclusionOf(assessment, { consultations }))).toEqual(refused(`${id} is unresolved`));
    for (const evidence of [
      [],
      [{ kind: "prior_external_opinion", reference: majority }],
      [{ kind: "record", reference: majority }],
    ]) {
      expect(offer(resolutionOf(id, majority, evidence))).toEqual(refused("other than opinions"));
    }
    expect(offer(resolutionOf(id, "ash"))).toEqual(refused("favours must be one of primary"));
    const tried = write({ kind: "attempt", assessment, attempt: "keep it", observed_failure: "no hit" });
    write(resolutionOf(id, lone, [{ kind: "record", reference: tried.id }]));
    expect(offer(resolutionOf(id, "neither"))).toEqual(refused("already resolved"));
    expect(conclude(assessment, { consultations, disagreements: [id] }).body.reviewed_by).toEqual(["ash", "birch"]);
  });
});

describe("a conclusion", () => {
  test("cites exactly the completed consultations of its assessment", () => {
    const { offer, assess, plan, consult, assessment, first } = planned();
    const [answered, silent] = [consult(first, "ash"), consult(first, "birch", "timeout")];
    const elsewhere = consult(plan(assess()).id, "ash");
    expect(offer(conclusionOf(assessment))).toEqual(refused(`${answered} completed and is not cited`));
    for (const id of [silent, elsewhere, "t-9:1"]) {
      expect(offer(conclusionOf(assessment, { consultations: [answered, id] }))).toEqual(
        refused(`${id} is no completed`),
      );
    }
    expect(offer(conclusionOf(assessment, { consultations: [answered], disagreements: [first] }))).toEqual(
      refused("is no disagreement"),
    );
  });

  test("needs evidence and a validation plan from material up", () => {
    const { offer, assess } = openDesk();
    for (const lacking of [{ evidence: [] }, { validation_plan: undefined }]) {
      expect(offer(conclusionOf(assess({ materiality: "material" }), lacking))).toEqual(refused("needs both evidence"));
      expect(offer(conclusionOf(assess({ materiality: "low" }), lacking)).ok).toBe(true);
    }
  });

  test("replaces the current one only by naming it", () => {
    const { offer, conclude, assessment } = planned();
    const old = conclude(assessment).id;
    expect(offer(conclusionOf(assessment))).toEqual(refused(`${old} stands`));
    const newer = conclude(assessment, { supersedes: old }).id;
    expect(offer(conclusionOf(assessment, { supersedes: old }))).toEqual(refused(`${newer} stands`));
  });

  test.each([
    [undefined, undefined, 2],
    ["ash", undefined, 1],
    [undefined, "ash", 1],
    ["ash", "ash", 0],
  ])("drafted by %s, with birch answering through %s, has %i independent reviews", (draftedBy, answeredBy, count) => {
    const { consult, conclude, assessment, first } = planned();
    const cited = [consult(first, "ash"), consult(first, "birch", "completed", {}, { answeredBy })];
    const { body } = conclude(assessment, { consultations: [...cited, ...cited] }, { draftedBy });
    expect([body.reviewed_by, body.independent_review_count, body.drafted_by]).toEqual([
      ["ash", "birch"],
      count,
      draftedBy,
    ]);
  });
});
