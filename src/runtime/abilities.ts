import type { Abilities } from "../assistant/task/services.ts";
import type { Alerts } from "../chat/alerts.ts";
import type { Platform } from "../chat/platform.ts";
import { createAssistantModel, createImageModel, createSecondModels, createVisionModel } from "../models/models.ts";
import { createWebSearch } from "../models/search/web-search.ts";
import { createHearing } from "../models/speech/hearing.ts";
import type { Memory } from "../store/memory.ts";
import type { Recall } from "../store/recall.ts";
import type { TableStore } from "../store/tables.ts";
import type { Redactor } from "../support/redact/redactor.ts";
import { createReader } from "../tools/reading/reader.ts";
import { createToolbox } from "../tools/toolbox.ts";
import type { Mode } from "../vocabulary/reasoning.ts";
import type { BotHost } from "./host.ts";

interface AbilityParts {
  alerts: Alerts;
  platform: Platform;
  memory: Memory;
  recall: Recall;
  redact: Redactor;
  tables: TableStore;
}

/** Builds each set on first use and keeps it, since the models remember which of them has just failed. */
export function createAbilities(host: BotHost, { alerts, ...parts }: AbilityParts): (mode: Mode) => Abilities {
  const built = new Map<Mode, Abilities>();

  function build(mode: Mode): Abilities {
    const { toolParts, clock, log } = host;
    const models = { ...host, alerts, mode };
    const tooling = { ...toolParts, ...parts, visionModel: createVisionModel(models), clock, log };
    const hearing = createHearing(models);
    return {
      model: createAssistantModel(models),
      secondModel: createSecondModels(models),
      toolbox: createToolbox({
        ...tooling,
        imageModel: createImageModel(models),
        search: createWebSearch(models),
        offline: mode === "offline",
      }),
      reader: createReader({ ...tooling, hearing }),
      hearing,
    };
  }

  return (mode) => {
    const abilities = built.get(mode) ?? build(mode);
    built.set(mode, abilities);
    return abilities;
  };
}
