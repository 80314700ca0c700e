import type { Services } from "../../../assistant/task/services.ts";
import type { Block, View } from "../../../chat/view.ts";
import { bindsEveryChat } from "../../../settings/policy.ts";
import { phraseOf } from "../../../support/language.ts";
import { yuan } from "../../../support/text.ts";
import type { Command, CommandReply, Invocation } from "../command.ts";
import { changeIn, KEYS, type Key } from "./config-change.ts";
import { CONFIG_WORDING } from "./config-wording.ts";

function viewOfPolicy(services: Services, { chat, language }: Invocation, opening: Block[] = []): View {
  const say = CONFIG_WORDING[language];
  const [policy, general] = [services.policies.policyFor(chat), services.policies.policyFor()];
  const values: Record<Key, string> = {
    instructions: policy.instructions ?? say.none,
    mode: say.modes[policy.mode],
    confidenceThreshold: String(policy.confidenceThreshold),
    secondOpinion: policy.secondOpinion ? say.on : say.off,
  };
  const lines = KEYS.map((key) => [say.line(say.keys[key], values[key], policy[key] !== general[key])]);
  const lacksModel = policy.mode !== general.mode && !services.abilitiesIn(policy.mode).model;
  return {
    header: { tone: "blue", title: say.title },
    blocks: [
      ...opening,
      { kind: "lines", lines: [...lines, [say.budget(yuan(policy.dailyBudgetYuan))]] },
      ...(lacksModel ? [{ kind: "text", text: say.noModel } as const] : []),
      { kind: "text", style: "note", text: say.how },
    ],
  };
}

function change(services: Services, invocation: Invocation): CommandReply {
  const { chat, argument, isOwner, direct, language } = invocation;
  const say = CONFIG_WORDING[language];
  const allowed: readonly Key[] = isOwner ? KEYS : ["instructions"];
  if (!isOwner && !direct) return { tone: "warning", text: say.ownersOnly };
  const wanted = changeIn(argument, allowed, language);
  if (!wanted.ok) return { tone: "warning", text: wanted.error };
  if (KEYS.some((key) => key in wanted.value && !allowed.includes(key)))
    return { tone: "warning", text: say.ownersOnly };
  const { mode } = services.policies.policyFor();
  if (bindsEveryChat(mode) && (wanted.value.mode ?? mode) !== mode)
    return { tone: "warning", text: say.modeIsFixed(say.modes[mode]) };
  services.policies.change({ chat }, wanted.value);
  return viewOfPolicy(services, invocation, [{ kind: "text", style: "strong", text: say.changed }]);
}

export const configCommand = (services: Services): Command => ({
  name: "config",
  aliases: ["设置", "配置"],
  summary: phraseOf(CONFIG_WORDING, (say) => say.summary),
  run: (invocation) => (invocation.argument ? change(services, invocation) : viewOfPolicy(services, invocation)),
});
