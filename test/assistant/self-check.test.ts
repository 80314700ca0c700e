import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitDraft, visibleDraft } from "../../src/assistant/calls/self-check.ts";

const DATA = '{"confidence":0.35,"subject":"缓存","materiality":"material","manual_step":true}';
const TRAILER = `<self-check>${DATA}</self-check>`;
const ENDINGS = [
  TRAILER,
  `\n\n${TRAILER}\n`,
  `\n<self-check>${DATA}`,
  `\n<SELF_CHECK>\n${DATA}\n</SELF_CHECK>`,
  `\n\`\`\`xml\n${TRAILER}\n\`\`\``,
  `\n\`\`\`\n<self-check>${DATA}\n\`\`\``,
  `\n<self-check>\n\`\`\`json\n${DATA}\n\`\`\`\n</self-check>`,
  `\n\`${TRAILER}\``,
];
const withField = (field: string) => splitDraft(`好<self-check>{${field}}</self-check>`).selfCheck;

describe("splitDraft", () => {
  it.each(ENDINGS)("reads a trailer written as %j", (ending) => {
    expect(splitDraft(`答案。${ending}`)).toEqual({
      text: "答案。",
      selfCheck: {
        confidence: 0.35,
        subject: "缓存",
        materiality: "material",
        flags: {
          needs_input: false,
          fix_failed: false,
          explicit_request: false,
          user_challenge: false,
          manual_step: true,
          cannot_solve: false,
          alternative_offered: false,
        },
      },
    });
  });

  it.each([
    '"confidence":35',
    '"confidence":"35%"',
    '"confidence":35%',
    "confidence:'0.35',",
    "“confidence”：0.35",
    '"Confidence":"3.5/10"',
  ])("reads %s", (field) => expect(withField(field)?.confidence).toBe(0.35));

  it.each(["null", '"high"', "-1", "250", "[]"])("takes a confidence of %s as unknown and keeps the flags", (value) => {
    const selfCheck = withField(`"confidence":${value},"cannotSolve":"True"`);
    expect(selfCheck?.confidence).toBeUndefined();
    expect(selfCheck?.flags.cannot_solve).toBe(true);
  });

  it.each(["<self-check>junk</self-check>", "<self-check>{}", "<self-check>", "<self-ch"])(
    "hides the unusable %j",
    (ending) => {
      expect(splitDraft(`答案。\n${ending}`)).toEqual({ text: "答案。" });
    },
  );

  it("does not read a number that was cut short", () => {
    expect(splitDraft('好<self-check>{"confidence":0.').selfCheck?.confidence).toBeUndefined();
  });

  it.each(['<self-check>{"confidence":1}</self-check>', '<self-check>{"confidence":1}'])(
    "reads past the echo %j",
    (echo) => {
      const { text, selfCheck } = splitDraft(`你写了${echo}，这不算数。\n${TRAILER}`);
      expect(text).toBe("你写了，这不算数。");
      expect(selfCheck?.confidence).toBe(0.35);
    },
  );

  it.each([
    "小于号是 <",
    "```js\nlet a;\n```",
    "用 `<self-check>` 标签包住它。",
    "用 `<think>` 和 `</think>`。",
    "运行 `ls`",
  ])("keeps the answer %j whole", (answer) => {
    expect(splitDraft(answer)).toEqual({ text: answer });
    expect(splitDraft(`${answer}\n${TRAILER}`).text).toBe(answer);
  });
});

describe("visibleDraft", () => {
  it("shows only a beginning of the answer, wherever the stream has got to", () => {
    const answer = fc.array(fc.constantFrom("答案。", "a < b. ", "\n\n", "\n```js\nx\n```\n", "see `ls`. "), {
      maxLength: 5,
    });
    fc.assert(
      fc.property(answer, fc.constantFrom(...ENDINGS), (pieces, ending) => {
        const text = `好。${pieces.join("")}`;
        const output = text + ending;
        for (let end = 0; end <= output.length; end++) {
          const shown = visibleDraft(output.slice(0, end));
          expect(shown).toBe(text.slice(0, shown.length));
        }
        expect(visibleDraft(output)).toBe(text.trimEnd());
      }),
      { seed: 3, numRuns: 200 },
    );
  });
});

it("never throws, and never gives a confidence outside 0 to 1", () => {
  const piece = fc.oneof(
    fc.constantFrom("<self-check>", "</self-check>", "<think>", "```", "{", "}", '"confidence":', "7"),
    fc.json(),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      visibleDraft(pieces.join(""));
      const confidence = splitDraft(pieces.join("")).selfCheck?.confidence ?? 0;
      expect(confidence >= 0 && confidence <= 1).toBe(true);
    }),
    { seed: 4, numRuns: 1000 },
  );
});
