// Commands that use the data folder, whether or not a server is running on it.

import { loadEnvironment } from "../runtime/node/environment.ts";
import { type NodeHost, openHost } from "../runtime/node/host.ts";
import { assembleReasoning } from "../runtime/reasoning.ts";
import type { ReasoningContext } from "../surfaces/capabilities/capability.ts";
import { interruption, orRefuse, print } from "./terminal.ts";

const open = (): NodeHost => orRefuse(openHost({ environment: orRefuse(loadEnvironment()) }));

export function openReasoning(): { context: ReasoningContext; home: string; close(): Promise<void> } {
  const host = open();
  return { context: orRefuse(assembleReasoning(host)).context, home: host.settings.home, close: host.close };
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
