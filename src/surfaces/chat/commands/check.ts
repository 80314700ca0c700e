import { sentence } from "../../../chat/view.ts";
import { phraseOf } from "../../../support/language.ts";
import { check } from "../../capabilities/table.ts";
import type { Command } from "../command.ts";
import { CHECK_WORDING } from "./check-wording.ts";
import { archiveOf, note, type ReadingParts, section } from "./reading-parts.ts";

const FINDINGS_SHOWN = 20;

export const checkCommand = (parts: ReadingParts): Command => ({
  name: "check",
  aliases: ["检查", "檢查"],
  summary: phraseOf(CHECK_WORDING, (say) => say.summary),
  async run({ chat, isOwner, language }) {
    const say = CHECK_WORDING[language];
    if (!isOwner) return sentence(say.ownersOnly);
    const report = await check.run({ ...parts, archive: archiveOf(parts, chat) }, {}, language);
    if (!report.ok) return sentence(report.error.message);
    const { ok, checks, findings } = report.value;
    const results = checks.map(({ status, title, reason }) =>
      [say.status[status], title, reason].filter(Boolean).join(" · "),
    );
    const shown = findings.slice(0, FINDINGS_SHOWN).map(({ where, message }) => `${where} · ${message}`);
    const hidden = findings.length - shown.length;
    return {
      header: { title: say.title(findings.length), tone: ok ? "green" : "red" },
      blocks: [
        ...section(say.checks, results),
        ...section(say.findings, hidden > 0 ? [...shown, say.more(hidden)] : shown),
        note(say.scope),
      ],
    };
  },
});
