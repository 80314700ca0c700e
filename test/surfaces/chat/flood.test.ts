import { expect, test } from "vitest";
import { SECOND } from "../../../src/support/clock.ts";
import { FloodGate } from "../../../src/surfaces/chat/flood.ts";

test.each([
  ["one message", [0], { admit: 1 }],
  ["a flood", Array(25).fill(0), { admit: 20, warn: 1, drop: 4 }],
  ["two bursts a minute apart", [...Array(15).fill(0), ...Array(15).fill(70)], { admit: 30 }],
  ["two floods", [...Array(22).fill(0), ...Array(22).fill(70)], { admit: 40, warn: 2, drop: 2 }],
])("%s is judged the same however often a full disk sends it round again", (_, seconds, expected) => {
  const gate = new FloodGate();
  for (let round = 0; round < 30; round++) {
    const paces = {};
    for (const [index, second] of seconds.entries()) {
      const pace = gate.judge("ou_alice", `om_${index}`, second * SECOND);
      paces[pace] = (paces[pace] ?? 0) + 1;
    }
    expect(paces).toEqual(expected);
  }
});
