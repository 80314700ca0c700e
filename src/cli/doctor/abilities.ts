// What the assistant can do besides writing. Each ability is tried, or is said to be off with what it lacks.

import type { Model } from "../../models/model.ts";
import { createImageModel, createVisionModel } from "../../models/models.ts";
import { createWebSearch } from "../../models/search/web-search.ts";
import { createHearing } from "../../models/speech/hearing.ts";
import type { NodeHost } from "../../runtime/node/host.ts";
import { ok } from "../../support/result.ts";
import { TEST_PICTURE } from "../../surfaces/chat/commands/doctor/picture.ts";
import type { NodeToolParts } from "../../tools/node/parts.ts";
import { READING_WORDING } from "../../tools/reading/wording.ts";
import { type Finding, finding } from "./finding.ts";
import { type Examination, type Probe, probe } from "./probe.ts";

const OFFLINE = "XIAREN_MODE is offline.";

export const off = (subject: string, without: string, lack: string): Finding =>
  finding("skip", subject, `Off. ${without} ${lack}`);

export async function tryPicture(exam: Examination): Promise<Finding> {
  const choice = { ...exam.host, mode: exam.host.settings.mode };
  const check: Probe = {
    subject: "picture",
    without: "Screenshots are read only by OCR, if that is installed.",
    remedy: "Add the key of a model that sees, or give yours vision: true in XIAREN_HOME/catalogue if it does.",
  };
  if (!createVisionModel(choice)) return off(check.subject, check.without, check.remedy);
  return probe(exam, check, async ({ alerts, spend, signal }) => {
    const { mediaType, base64, shows } = TEST_PICTURE;
    const message = {
      role: "user" as const,
      content: READING_WORDING.en.picture.transcribe,
      pictures: [{ mediaType, base64 }],
    };
    const model = createVisionModel({ ...choice, alerts }) as Model;
    const reply = await model.complete({ messages: [message], thinking: "off", onSpend: spend }, signal);
    if (!reply.ok) return reply;
    return reply.value.message.content.replace(/\s/g, "").includes(shows)
      ? ok({ works: `A model of ${reply.value.provider} read the digits in a picture.` })
      : ok({
          fault: `A model of ${reply.value.provider} did not read the digits in a picture; a gateway may drop pictures.`,
        });
  });
}

function searchLack({ settings, catalogue }: NodeHost): string {
  if (settings.mode === "offline") return OFFLINE;
  if (settings.search) return `XIAREN_SEARCH is ${settings.search}.`;
  const names = catalogue.search.flatMap((entry) => {
    const prefix = entry.settings ?? catalogue.providers.find(({ id }) => id === entry.provider)?.settings;
    return prefix ? `${prefix}_${entry.needs_key ? "API_KEY" : "BASE_URL"}` : [];
  });
  return `Set one of ${names.join(", ")}.`;
}

export async function trySearch(exam: Examination): Promise<Finding> {
  const choice = { ...exam.host, mode: exam.host.settings.mode };
  const check: Probe = {
    subject: "search",
    without: "Answers rest on what the model remembers, and cite no sources.",
    remedy: "Mend that, or name another provider in XIAREN_SEARCH.",
  };
  if (!createWebSearch(choice)) return off(check.subject, check.without, searchLack(exam.host));
  return probe(exam, check, async ({ alerts, spend, tried, signal }) => {
    const found = await createWebSearch({ ...choice, alerts })?.search("HTTP 404", spend, signal, (name, fault) =>
      tried({ role: "search", name }, fault),
    );
    if (!found?.ok) return ok({ fault: found?.error.map(({ explanation }) => explanation.en).join(" ") ?? "" });
    const { provider, sources } = found.value;
    return sources.length > 0
      ? ok({ works: `${provider} found ${sources.length} pages.` })
      : ok({ fault: `${provider} found nothing for a common query.` });
  });
}

export const checkOcr = ({ ocr }: NodeToolParts): Finding =>
  ocr
    ? finding("skip", "OCR", "Installed; not tried.")
    : off("OCR", "Only a model that sees can read a picture.", READING_WORDING.en.picture.noOcr);

export function checkDrawing(host: NodeHost): Finding {
  const { mode } = host.settings;
  if (mode !== "offline" && createImageModel({ ...host, mode }))
    return finding("skip", "drawing", "On; not tried, since each picture is billed.");
  const keys = host.catalogue.providers.flatMap(({ image_model, settings }) =>
    image_model && settings ? `${settings}_API_KEY` : [],
  );
  return off("drawing", "No picture can be drawn.", mode === "offline" ? OFFLINE : `Set ${keys.join(" or ")}.`);
}

export function checkVoice(host: NodeHost): Finding {
  const choice = { ...host, mode: host.settings.mode };
  const hearing = createHearing(choice);
  if (!hearing.ok) return off("voice", "A voice message is not heard.", hearing.error.en);
  const on = `On, with ${hearing.value.model}; not tried. Send the bot a voice message to prove it.`;
  if (hearing.value.isPriced) return finding("skip", "voice", on);
  const remedy = "Give the model a speech price in XIAREN_HOME/catalogue.";
  return finding("warn", "voice", `${on} It has no price, so the budget does not count it. ${remedy}`);
}

export const checkLinks = ({ settings }: NodeHost): Finding[] =>
  settings.mode === "offline"
    ? [off("links and MCP", "No web page is read, and no MCP tool is offered.", OFFLINE)]
    : [];
