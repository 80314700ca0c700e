// Commands that use the data folder, whether or not a server is running on it.

import { loadEnvironment } from "../runtime/node/environment.ts";
import { type NodeHost, openHost } from "../runtime/node/host.ts";
import { assembleReasoning } from "../runtime/reasoning.ts";
import { listSchedules } from "../store/schedules.ts";
import type { Opened } from "../surfaces/cli/node/commands.ts";
import { interruption, orRefuse, print } from "./terminal.ts";

const open = (): NodeHost => orRefuse(openHost({ environment: orRefuse(loadEnvironment()) }));

export function openReasoning(): Opened {
  const host = open();
  const { context } = orRefuse(assembleReasoning(host));
  return { context, schedules: () => listSchedules(host.db, "operator"), home: host.settings.home, close: host.close };
}

export async function login(advisor: string): Promise<void> {
  const host = open();
  try {
    const { login } = await import("../advisors/web/login.ts");
    print(orRefuse(await login(advisor, { ...host, say: print, signal: interruption() })));
  } finally {
    await host.close();
  }
}
