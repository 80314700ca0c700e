import { SECOND } from "../../support/clock.ts";
import { excerpt, yuan } from "../../support/text.ts";
import type { Brake } from "./brake.ts";
import type { Entry } from "./entry.ts";
import type { Forecast } from "./forecast.ts";
import type { Progress } from "./work-through.ts";

export interface Screen {
  /** For what is said on the way, as opposed to the report. */
  say(line: string): void;
  /** For a line that the next one replaces. */
  showStatus(line: string): void;
}

export function progressOf(
  { questions, to_mark: toMark }: Forecast,
  brake: Brake,
  { say, showStatus }: Screen,
): Progress {
  let finished = questions - toMark;
  const place = ({ question }: Entry): string => `[${finished + 1}/${questions}] line ${question.line}`;
  return {
    working: (entry, step) => showStatus(`${place(entry)}: ${step}…`),
    finished(entry) {
      const result = entry.result();
      if (!result) return;
      const { draft, final, ending, asked, ms, question } = result;
      const steps = [
        `draft ${draft?.verdict ?? "failed"}`,
        ...(asked.length > 0 ? ["consulted"] : []),
        `final ${final?.verdict ?? ending}`,
      ];
      say(
        `${place(entry)}: ${steps.join(", ")} (${(ms / SECOND).toFixed(1)} s, ${yuan(brake.spentYuan)} so far)  ${excerpt(question, 30)}`,
      );
      finished++;
    },
  };
}
