import fc from "fast-check";
import { expect, test } from "vitest";
import { planFor } from "../../src/reasoning/plan.ts";
import { type Kind, ofKind, type StoredRecord } from "../../src/reasoning/records.ts";
import { byRound, unresolvedIn } from "../../src/reasoning/rounds.ts";
import { CAPABILITIES, CONFIDENCES, MATERIALITIES, MODES } from "../../src/vocabulary/reasoning.ts";
import { available, conclusionOf, disagreementOf, EVIDENCE, openDesk, profile, resolutionOf } from "./desk.ts";

const seed = 20261225;
const IDS = ["ash", "birch", "cedar", "elm", "fir"];

test("a plan accounts for every advisor once, and fills its budget from those who can be asked", () => {
  const advisor = fc.record({
    provider: fc.constantFrom("one", "two"),
    capabilities: fc.subarray([...CAPABILITIES]),
    local: fc.boolean(),
  });
  const question = fc.record({
    materiality: fc.constantFrom(...MATERIALITIES),
    confidence: fc.constantFrom(...CONFIDENCES),
    capabilities: fc.subarray([...CAPABILITIES]),
    prefer: fc.shuffledSubarray(IDS),
  });
  const inputs = [fc.constantFrom(...MODES), fc.array(advisor, { maxLength: 5 }), question, fc.subarray(IDS)] as const;
  fc.assert(
    fc.property(...inputs, (mode, advisors, question, failed) => {
      const availability = available(
        advisors.map((more, index) => profile(IDS[index] as string, more)),
        mode,
      );
      const plan = planFor({ mode, availability, question, language: "zh", asked: { failed, engaged: [] } });
      const askable = availability
        .filter(({ id, status }) => status === "available" && !failed.includes(id))
        .map(({ id }) => id);
      const selected = plan.selected.map(({ advisor }) => advisor);
      expect([...selected, ...plan.excluded.map(({ advisor }) => advisor)].sort()).toEqual(
        IDS.slice(0, advisors.length),
      );
      expect(askable).toEqual(expect.arrayContaining(selected));
      expect(selected).toHaveLength(Math.min(plan.budget, askable.length));
      expect(plan.outcome === "consult").toBe(selected.length > 0);
      if (selected.length > 0)
        expect(selected[0]).toBe(question.prefer.find((id) => askable.includes(id)) ?? selected[0]);
    }),
    { seed, numRuns: 500 },
  );
});

/** A record that often fits what is stored, and as often does not. */
function proposal(stored: StoredRecord[], [kind = 0, a = 0, b = 0]: number[]) {
  const recent = (of: Kind, back: number) => ofKind(stored, of).at(-1 - back)?.id ?? "t-0:1";
  const assessment = recent("assessment", a % 4 === 0 ? 1 : 0);
  const consultation = { kind: "consultation", plan: recent("plan", 0), advisor: IDS[a % 3] };
  const answer = { ...consultation, status: "completed", conclusion: "x", stance: "supports" };
  const answered = ofKind(stored, "consultation").filter(
    ({ body }) => body.status === "completed" && body.plan === consultation.plan,
  );
  const consultations = answered.slice(b % 4 === 0 ? 1 : 0).map(({ id }) => id);
  return [
    {
      kind: "assessment",
      subject: `s${a}`,
      materiality: "high",
      evidence: EVIDENCE,
      follows: b % 2 ? assessment : undefined,
    },
    { kind: "plan", assessment },
    answer,
    answer,
    { ...consultation, status: "timeout" },
    disagreementOf(assessment, "primary", recent("consultation", b % 2)),
    resolutionOf(recent("disagreement", 0), "primary"),
    conclusionOf(assessment, { consultations, supersedes: b % 3 === 0 ? recent("conclusion", 0) : undefined }),
    { kind: "validation", conclusion: recent("conclusion", 0), check: "x", outcome: b % 2 ? "pass" : "fail" },
  ][kind];
}

test("whatever two chats offer, what is admitted keeps every rule and stays in its chat", async () => {
  const steps = fc.array(fc.tuple(fc.nat(8), fc.nat(11), fc.nat(11), fc.nat(9)), { minLength: 60, maxLength: 80 });
  const admittedKinds = new Set<string>();
  await fc.assert(
    fc.asyncProperty(steps, async (steps) => {
      const { offer, book, archive } = openDesk();
      const stored: StoredRecord[] = [];
      for (const step of steps) {
        const task = step[3] === 0 ? "t-2" : "t-1";
        const result = offer(proposal(stored, step), { task, scope: { chat: `oc_${task}` } });
        if (result.ok) stored.push(result.value);
        else expect(result.error.kind).toBe("refused");
      }
      for (const [task, other] of [
        ["t-1", "t-2"],
        ["t-2", "t-1"],
      ] as const) {
        const own = book.ofTask({ chat: `oc_${task}` }, task);
        expect(own).toEqual(stored.filter((record) => record.task === task));
        expect(JSON.stringify(own)).not.toContain(other);
      }
      for (const round of byRound(stored)) {
        const consultations = ofKind(round, "consultation").map(({ body }) => body);
        const answered = consultations.filter(({ status }) => status === "completed").map(({ advisor }) => advisor);
        expect(new Set(consultations.map(({ advisor }) => advisor)).size).toBe(consultations.length);
        expect(answered.length).toBeLessThanOrEqual(2);
        for (const conclusion of ofKind(round, "conclusion")) {
          expect(conclusion.body.reviewed_by).toEqual(answered);
          expect(unresolvedIn(round.slice(0, round.indexOf(conclusion)))).toEqual([]);
        }
      }
      expect(await archive.audit()).toEqual([]);
      for (const { body } of stored) admittedKinds.add(body.kind);
    }),
    { seed, numRuns: 40 },
  );
  expect(admittedKinds.size).toBe(7);
});

test("no JSON makes the writer throw", () => {
  const { offer } = openDesk();
  const record = fc.record(
    { kind: fc.constantFrom("assessment", "plan", "attempt", 7), subject: fc.jsonValue(), triggers: fc.jsonValue() },
    { requiredKeys: ["kind"] },
  );
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue(), record), (value) => {
      const result = offer(value, { task: "t-1" });
      expect(result.ok || result.error.message.endsWith(".")).toBe(true);
    }),
    { seed, numRuns: 500 },
  );
});
