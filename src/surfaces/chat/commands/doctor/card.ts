import type { Block, View } from "../../../../chat/view.ts";
import type { FeishuSettings } from "../../../../settings/settings.ts";
import type { Checkup, Request } from "./checkup.ts";
import { type CheckResult, resultsOf } from "./results.ts";
import { DOCTOR_WORDING } from "./wording.ts";

const MARKS: Record<CheckResult["verdict"], string> = { works: "✅", failed: "❌", unproved: "⚠️", waiting: "⏳" };

/** A kind of block that is added to `Block` does not compile until the card tries it too. */
type EveryKind = { [Kind in Block["kind"]]: Extract<Block, { kind: Kind }> | false };

/** In the order in which the card shows them. */
function everyKind(checkup: Checkup, results: CheckResult[]): EveryKind {
  const { user, language, stage, answers, pictureKey } = checkup;
  const say = DOCTOR_WORDING[language];
  const awaits = (request: Request): boolean => stage === "asking" && answers[request] !== "callback";
  const action = (argument: Request): { command: string; argument: Request } => ({ command: "doctor", argument });
  return {
    mention: { kind: "mention", user, text: stage === "asking" ? say.request : say.ended },
    buttons: awaits("click") && {
      kind: "buttons",
      buttons: [{ label: say.button, style: "primary", action: action("click") }],
    },
    form: awaits("entry") && {
      kind: "form",
      placeholder: say.placeholder,
      submit: { label: say.submit, action: action("entry") },
    },
    text: stage === "asking" && { kind: "text", style: "note", text: say.typedInstead },
    lines: {
      kind: "lines",
      lines: results.map(({ subject, verdict, text }) => [
        `${MARKS[verdict]} ${say.line(say.subjects[subject], text)}`,
      ]),
    },
    divider: { kind: "divider" },
    markdown: { kind: "markdown", text: say.sample.join("") },
    image: pictureKey !== undefined && { kind: "image", key: pictureKey, alt: say.pictureAlt },
    chart: {
      kind: "chart",
      chart: {
        type: "bar",
        title: say.chartTitle,
        categories: ["A", "B", "C"],
        series: [{ name: say.chartSeries, values: [1, 2, 3] }],
      },
    },
    fold: { kind: "fold", title: say.beyondTitle, blocks: [{ kind: "text", text: say.beyond }] },
  };
}

export function viewOfCheckup(checkup: Checkup, feishu: FeishuSettings): View {
  const say = DOCTOR_WORDING[checkup.language];
  if (checkup.stage === "streaming") {
    // Nothing but the text changes in this stage: any other change would make the write a full update.
    const text = say.sample.slice(0, checkup.pieces).join("");
    return {
      header: { title: say.titles.streaming, tone: "blue" },
      working: true,
      blocks: [{ kind: "markdown", text, live: true }],
    };
  }
  const results = resultsOf(checkup, feishu);
  const open = results.filter(({ verdict }) => verdict !== "works").length;
  const hasFailure = results.some(({ verdict }) => verdict === "failed");
  const header: View["header"] =
    checkup.stage === "asking"
      ? { title: say.titles.asking, tone: "blue" }
      : { title: say.titles.ended(open), tone: hasFailure ? "red" : open > 0 ? "orange" : "green" };
  return { header, blocks: Object.values(everyKind(checkup, results)).filter((block) => block !== false) };
}
