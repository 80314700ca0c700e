// The entry of a child process that runs stories one at a time. See pool.ts.
import { createHash } from "node:crypto";
import { BUGS } from "./bugs.ts";
import { INVARIANTS } from "./invariants.ts";
import type { Job, Outcome } from "./pool.ts";
import { Random } from "./random.ts";
import { World } from "./world.ts";

async function simulate({ story, bug, traced }: Job): Promise<Outcome> {
  const ids = new Random(story.seed, "ids");
  crypto.getRandomValues = (bytes) =>
    Object.assign(
      bytes,
      Array.from(bytes, () => ids.between(0, 255)),
    );
  const world = new World(story, BUGS[bug]);
  process.on("unhandledRejection", world.escaped);
  await world.play();
  const { steps, deaths, violations, lines, feishu, disk } = world;
  for (const [invariant, findings] of Object.entries(INVARIANTS)) {
    try {
      for await (const detail of findings(world)) world.violated(invariant, detail);
    } catch (error) {
      world.violated(invariant, `it could not be checked: ${error.stack}`);
    }
  }
  world.process.die();
  await world.clock.advance(0);
  process.off("unhandledRejection", world.escaped);
  const digest = createHash("sha256")
    .update(JSON.stringify([lines, feishu.calls]))
    .digest("hex");
  for (const { id } of traced ? feishu.tenant.messages.values() : []) {
    const { sender, parentId = "the chat", text } = feishu.read(id);
    lines.push(`\n${id} from ${sender} to ${parentId}\n${text.slice(0, 2000)}`);
  }
  const endings = disk.rows("select status from tasks").map(({ status }) => status);
  disk.sqlite.close();
  const counts = {
    steps,
    deaths,
    messages: world.said.length,
    sideEffects: world.sideEffects.length,
    schedules: world.schedules.size,
  };
  return { ...counts, endings, violations, digest, trace: traced ? lines : undefined };
}

process.on("message", async (job: Job) => process.send(await simulate(job)));
