import { z } from "zod";
import type { FeishuClient } from "../../feishu/client.ts";
import { explain } from "../../feishu/failures.ts";
import type { Command } from "../../surfaces/chat/command.ts";
import { type Finding, finding } from "../doctor/finding.ts";

const path = "/open-apis/application/v7/app_slash_commands";
const listing = z.object({ data: z.object({ items: z.array(z.object({ command: z.string() })).nullish() }).nullish() });

/** Left out of the menu: these commands act on one card, which has buttons for them. */
const LEFT_OUT = ["approve", "deny", "confirm", "skip"];

/** Adds the commands that the app's native `/` menu lacks, and leaves alone those that it has. */
export async function fillMenu(client: FeishuClient, commands: Command[], signal: AbortSignal): Promise<Finding> {
  const unfilled = (reason: string): Finding =>
    finding("warn", "/ menu", `${reason} Then run setup again; typed commands work meanwhile.`);
  const listed = await client.call({ method: "GET", path }, listing, signal);
  if (!listed.ok) return unfilled(explain(listed.error).explanation.en);
  const skipped = [...LEFT_OUT, ...(listed.value.data?.items ?? []).map(({ command }) => command)];
  for (const { name, summary } of commands.filter(({ name }) => !skipped.includes(name))) {
    const description = { default_value: summary.zh, i18n: { zh_cn: summary.zh, en_us: summary.en } };
    const added = await client.call(
      { method: "POST", path, body: { command: name, description } },
      z.unknown(),
      signal,
    );
    if (!added.ok) return unfilled(explain(added.error).explanation.en);
  }
  return finding("ok", "/ menu", "The commands are in the / menu; Feishu takes about five minutes to show them.");
}
