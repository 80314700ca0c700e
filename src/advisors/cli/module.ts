import type { Catalogue } from "../../catalogue/schema.ts";
import type { Settings } from "../../settings/settings.ts";
import type { Clock } from "../../support/clock.ts";
import type { TransportModule } from "../module.ts";
import { findExecutable } from "./find-executable.ts";

export function createCliModule(context: { catalogue: Catalogue; settings: Settings; clock: Clock }): TransportModule {
  const { catalogue, settings, clock } = context;
  const { environment } = settings;
  return {
    presence({ id, command }) {
      if (!command) {
        const reason = { zh: `目录里缺少 advisors[${id}].command。`, en: `Not set: advisors[${id}].command.` };
        return { status: "not_configured", reason };
      }
      if (findExecutable(command.executable, environment)) return { status: "present" };
      const reason = {
        zh: `找不到 ${command.executable}；请安装它，并把它所在的目录加入 PATH。`,
        en: `${command.executable} was not found; install it, and add its folder to PATH.`,
      };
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
