import type { Catalogue } from "../../catalogue/schema.ts";
import type { Settings } from "../../settings/settings.ts";
import type { Clock } from "../../support/clock.ts";
import { phraseOf } from "../../support/language.ts";
import type { TransportModule } from "../module.ts";
import { ADVISOR_WORDING } from "../wording.ts";
import { findExecutable } from "./find-executable.ts";

export function createCliModule(context: { catalogue: Catalogue; settings: Settings; clock: Clock }): TransportModule {
  const { catalogue, settings, clock } = context;
  const { environment } = settings;
  return {
    presence({ id, command }) {
      if (!command) {
        const reason = phraseOf(ADVISOR_WORDING, (say) => say.noCommand(id));
        return { status: "not_configured", reason };
      }
      if (findExecutable(command.executable, environment)) return { status: "present" };
      const reason = phraseOf(ADVISOR_WORDING, (say) => say.noExecutable(command.executable));
      return { status: "unavailable", reason };
    },
    async load({ id, provider, model, command }) {
      if (!command) throw new Error(`advisors[${id}].command is not set`);
      const { createCliTransport } = await import("./transport.ts");
      const errors = catalogue.providers.find((one) => one.id === provider)?.errors ?? [];
      return createCliTransport({ command, provider, model: model ?? id, errors, environment, clock });
    },
  };
}
