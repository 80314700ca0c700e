import type { Services } from "../../../assistant/task/services.ts";
import { phraseOf } from "../../../support/language.ts";
import { zoneInWords } from "../../../support/time-zone.ts";
import type { Command } from "../command.ts";
import { CHAT_WORDING } from "../wording.ts";
import { HELP_WORDING } from "./help-wording.ts";

const ORDER = [
  "ask",
  "status",
  "explain",
  "stop",
  "new",
  "solved",
  "unsolved",
  "advisors",
  "plan",
  "usage",
  "remember",
  "memory",
  "forget",
  "schedules",
  "knowledge",
  "config",
];

/** `/code` is handled by the hand-off before a message reaches the inbox. This entry only lists it in `/help`. */
const CODE = {
  name: "code",
  aliases: ["验证码"],
  summary: phraseOf(HELP_WORDING, (say) => say.codeSummary),
};

export function helpCommand(
  others: Command[],
  services: Pick<Services, "botName" | "abilitiesIn" | "policies" | "settings">,
): Command {
  const rank = ({ name }: { name: string }): number => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);
  const listed = [CODE, ...others].sort((a, b) => rank(a) - rank(b));
  return {
    name: "help",
    aliases: ["帮助", "幫助"],
    summary: phraseOf(HELP_WORDING, (say) => say.summary),
    run({ chat, language }) {
      const say = HELP_WORDING[language];
      const { hearing } = services.abilitiesIn(services.policies.policyFor(chat).mode);
      return {
        header: { tone: "blue", title: say.title },
        blocks: [
          { kind: "text", text: CHAT_WORDING[language].introduction(services.botName()) },
          { kind: "lines", lines: listed.map((command) => [say.line(command, command.summary[language])]) },
          { kind: "text", text: say.abilities },
          { kind: "text", text: say.tables },
          { kind: "text", text: say.later(zoneInWords(services.settings.timeZone, language)) },
          { kind: "text", text: say.writing },
          { kind: "text", text: say.knowledge },
          { kind: "text", style: "note", text: say.aim },
          { kind: "text", style: "note", text: hearing.ok ? say.voice : say.noVoice(hearing.error[language]) },
        ],
      };
    },
  };
}
