import { keep } from "../../src/sandbox/feishu/routes/files.ts";
import { sleep } from "../../src/support/clock.ts";
import { ok } from "../../src/support/result.ts";
import type { Tool } from "../../src/tools/tool.ts";
import { PIXEL } from "../support/scripts.ts";
import type { Process } from "./process.ts";

/** One tool of each effect. The script calls each once at most in a loop, so a second run there is a repeat. */
export function toolsOf(process: Process): Tool[] {
  const { world } = process;
  const tool = (name: string, effect: Tool["effect"]): Tool => ({
    name,
    effect,
    description: `A scripted tool that ${effect}.`,
    parameters: { type: "object", properties: {} },
    async run(_, { task, signal, deliver }) {
      process.step(`tool ${name}`, () => {
        if (effect === "reads") return;
        const { originId: message, state } = process.bot.services.tasks.get("operator", task);
        world.sideEffects.push({ tool: name, task, message, loop: `${state.phase} ${state.round?.assessment}` });
      });
      await sleep(process.clock, 600, signal);
      if (effect === "delivers")
        deliver({ kind: "image", key: keep(world.feishu.tenant, { kind: "image", name, bytes: PIXEL, byBot: true }) });
      return ok("done");
    },
  });
  return [tool("probe", "reads"), tool("picture", "delivers"), tool("deploy", "changes")];
}
