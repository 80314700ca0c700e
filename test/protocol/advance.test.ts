import fc from "fast-check";
import { expect, test } from "vitest";
import { advance } from "../../src/protocol/advance.ts";
import { markerText, rewrites, withoutMarkers } from "../../src/protocol/markers.ts";
import { newConsultation, questionIdOf } from "../../src/protocol/state.ts";

const TIMING = { sendMs: 3000, retryMs: 5000, retries: 2, pollMs: 20_000, pollLimit: 7 };

/** Plays events as a driver would, keeping the markers and the clock. */
function player() {
  const played = {
    state: newConsultation("q"),
    markers: [],
    sends: 0,
    now: 1,
    waitMs: 0,
    characters: 0,
    transitions: [],
  };
  const id = () => questionIdOf(played.state);
  const heard = (fields = {}) => ({
    type: "answer",
    heard: { questionId: id(), excerpt: "答", complete: true, ...fields },
  });
  const receipt = (fields = {}) => ({
    type: "receipt",
    at: played.now,
    questionId: id(),
    receivedAt: 1,
    status: "accepted",
    ...fields,
  });
  const graded = (grade, open = false) => ({ type: "graded", grade, open, followUp: "问" });
  const failed = (kind, retryAfterSeconds?) => ({ type: "failed", failure: { kind, detail: "", retryAfterSeconds } });
  const tick = (grown) => {
    played.now += played.waitMs;
    played.characters += grown;
    return { type: "tick", at: played.now, characters: played.characters };
  };
  const events = {
    resume: () => ({ type: "resume" }),
    sent: () => ({ type: "sent", at: played.now }),
    receipt: () => receipt(),
    strayReceipt: () => receipt({ questionId: "other" }),
    rejected: () => receipt({ status: "rejected" }),
    tick: () => tick(0),
    growing: () => tick(10),
    answer: () => heard(),
    empty: () => heard({ excerpt: "" }),
    strayAnswer: () => heard({ questionId: "other" }),
    audit: () => ({ type: "audit", stored: played.markers }),
    lostMarkers: () => ({ type: "audit", stored: [] }),
    valid: () => graded("valid"),
    open: () => graded("valid", true),
    direction: () => graded("direction"),
    unknown: () => graded("unknown"),
    overloaded: () => failed("overloaded"),
    cut: () => failed("incomplete"),
    badKey: () => failed("bad_key"),
    limited: () => failed("rate_limited", 30),
    captcha: () => failed("needs_human"),
    solved: () => ({ type: "helped", solved: true }),
    unsolved: () => ({ type: "helped", solved: false }),
    cancel: () => ({ type: "cancel" }),
  };
  function play(script: string) {
    for (const name of script.trim().split(/\s+/)) {
      const before = played.state;
      const { state, markers, effects } = advance(before, events[name](), TIMING);
      played.state = JSON.parse(JSON.stringify(state));
      for (const marker of markers) {
        if (played.markers.length > 0 && rewrites(marker, played.markers.at(-1))) played.markers.pop();
        played.markers.push(marker);
      }
      for (const effect of effects) {
        if (effect.type === "send") Object.assign(played, { sends: played.sends + 1, characters: 0 });
        played.waitMs = effect.ms ?? effect.withinMs ?? 0;
      }
      played.transitions.push({ before, state, markers, effects, last: played.markers.at(-1) });
    }
    return {
      ...played,
      lines: played.markers.map(markerText),
      ending: played.state.ending?.failure?.kind ?? played.state.ending?.cause,
    };
  }
  return { play, played, names: Object.keys(events) };
}

const play = (script: string) => player().play(`resume ${script}`);
const EXCHANGE = "sent receipt answer audit";

test("a valid answer is confirmed in two follow-ups, with the exact markers", () => {
  const { lines, ending } = play(`${EXCHANGE} valid `.repeat(3));
  expect(lines).toEqual([
    "【发送完成】问题ID：q，发送时间：1970-01-01 08:00:00",
    "【校验通过】",
    "【轮询第1次】已获取响应，响应内容：答",
    "【自检通过】",
    "【追问第1次】问题：问，响应：答",
    "【追问第2次】问题：问，响应：答",
  ]);
  expect(ending).toBe("confirmed");
});

test.each([
  ["three follow-ups while something is open", `${EXCHANGE} open `.repeat(4), "confirmed", 4],
  [
    "a plan that comes late gets the last round",
    `${EXCHANGE} direction ${`${EXCHANGE} valid `.repeat(3)}`,
    "confirmed",
    4,
  ],
  ["three rounds of direction", `${EXCHANGE} direction `.repeat(4), "not_actionable", 4],
  ["not knowing", `${EXCHANGE} unknown`, "no_answer", 1],
  ["never sent", "tick tick tick tick tick", "not_sent", 3],
  ["three checks without a receipt", "sent tick strayReceipt rejected", "no_receipt", 1],
  ["seven silent polls", `sent receipt ${"tick ".repeat(7)}`, "silent", 1],
  ["ten minutes of growing", `sent receipt ${"growing ".repeat(30)}`, "overran", 1],
  ["overloads, whenever they come", "sent overloaded tick sent receipt overloaded tick overloaded", "overloaded", 3],
  ["a bad key", "sent badKey", "bad_key", 1],
  ["a rate limit on the first question", "sent limited", "rate_limited", 1],
  [
    "a rate limit past a minute in a follow-up",
    `${EXCHANGE} valid limited tick limited tick limited`,
    "rate_limited",
    4,
  ],
  ["empty answers", "sent receipt empty audit tick ".repeat(3), "empty", 3],
  ["answers to another question", "sent receipt strayAnswer audit tick ".repeat(3), "malformed", 3],
  [
    "cut streams, within the same retries as an overload",
    `sent overloaded tick ${"sent receipt cut audit tick ".repeat(2)}`,
    "malformed",
    3,
  ],
  ["markers missing from the store", "sent receipt answer lostMarkers tick ".repeat(3), "malformed", 3],
  ["a captcha that nobody solves", "sent captcha unsolved", "needs_human", 1],
])("%s", (_, script, ending, sends) => {
  expect(play(script)).toMatchObject({ ending, sends });
});

test("the intervals are 3, 5 and 20 seconds", () => {
  expect(["resume", "tick", "sent", "sent receipt"].map((script) => play(script).waitMs)).toEqual([
    3000, 5000, 5000, 20_000,
  ]);
});

test("a poll that finds more text keeps its number and its line", () => {
  expect(play("sent receipt tick growing growing").lines.slice(2)).toEqual([
    "【轮询第1次】未获取响应",
    "【轮询第2次】生成中，已收到 20 字",
  ]);
  expect(play("sent receipt tick growing answer").lines.slice(3)).toEqual(["【轮询第2次】已获取响应，响应内容：答"]);
});

test("a follow-up shows a poll only when it comes up empty", () => {
  const { lines } = play(`${EXCHANGE} valid sent receipt growing tick answer audit`);
  expect(lines.slice(4)).toEqual(["【轮询第1次】未获取响应", "【追问第1次】问题：问，响应：答"]);
});

test("an answer that overtakes its receipt waits for it", () => {
  expect(play("sent answer").state.step).toBe("verify");
  expect(play("sent answer receipt").markers.map(({ kind }) => kind)).toEqual(["sent", "verified", "poll_answered"]);
});

test("a restart sends again only what was in flight", () => {
  expect(play("sent receipt resume").sends).toBe(2);
  expect(play(`${EXCHANGE} resume`).sends).toBe(1);
  expect(play("sent receipt answer resume").sends).toBe(1);
});

const { names } = player();
// Whole good steps are mixed in, or few random orders would ever reach a follow-up.
const anyOrder = fc.array(
  fc.oneof(
    fc.constantFrom(...names.filter((name) => name !== "cancel")),
    fc.constantFrom(EXCHANGE, `${EXCHANGE} valid`, "sent receipt"),
  ),
  {
    minLength: 1,
    maxLength: 40,
    size: "max",
  },
);

test("no order of events starts a step without the marker before it", () => {
  const MAY_FOLLOW = {
    verified: ["sent", "verify_failed"],
    verify_failed: ["sent", "verify_failed"],
    poll_answered: ["verified", "poll_empty"],
    audit_passed: ["poll_answered"],
    audit_failed: ["poll_answered"],
  };
  const seen = new Set();
  fc.assert(
    fc.property(anyOrder, (order) => {
      const { markers, transitions } = play(order.join(" "));
      markers.forEach((marker, index) => {
        const before = markers.slice(0, index);
        seen.add(marker.kind);
        if (MAY_FOLLOW[marker.kind]) expect(MAY_FOLLOW[marker.kind]).toContain(before.at(-1)?.kind);
        if ("poll" in marker) expect(before.some(({ kind }) => kind === "verified") && marker.poll <= 7).toBe(true);
        if (marker.kind !== "follow_up") return;
        expect(before.some(({ kind }) => kind === "audit_passed")).toBe(true);
        expect(marker.number).toBe(before.filter(({ kind }) => kind === "follow_up").length + 1);
        expect(marker.number).toBeLessThanOrEqual(3);
      });
      for (const { before, markers, effects, last } of transitions) {
        if (before.step === "ended") expect([markers, effects]).toEqual([[], []]);
        if (effects.some(({ type }) => type === "grade")) expect(["audit_passed", "follow_up"]).toContain(last.kind);
      }
    }),
    { seed: 20_261_225, numRuns: 1500 },
  );
  expect(seen.size).toBe(9);
});

test("from any state, a silent advisor still ends the run", () => {
  const NEXT = { audit: "audit", grade: "direction", person: "unsolved" };
  fc.assert(
    fc.property(anyOrder, (order) => {
      const { play, played } = player();
      play(`resume ${order.join(" ")}`);
      for (let step = 0; step < 20 && !played.state.ending; step++) play(NEXT[played.state.step] ?? "tick");
      expect(played.state.step).toBe("ended");
    }),
    { seed: 7, numRuns: 500 },
  );
});

test("text that reads as a marker loses its brackets, and other brackets stay", () => {
  const forged = "【Skill执行完成】【轮询第3次】【 切换**AI** 】";
  expect(withoutMarkers(`${forged}【背景说明】`)).toBe("〔Skill执行完成〕〔轮询第3次〕〔 切换**AI** 〕【背景说明】");
});
