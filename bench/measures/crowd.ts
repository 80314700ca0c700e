import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type Sqlite from "better-sqlite3";
import { advice } from "../../test/support/scripts.ts";
import { consulting } from "../rig/consulting.ts";
import { type Figure, mb, ms, percentile, whole } from "../rig/figures.ts";
import { prepareDeliveries, sendLoad } from "../rig/load.ts";
import { launch, newFolder, XIAREN } from "../rig/programs.ts";
import { openStage, readDatabase, stranger } from "../rig/stage.ts";

const CONSULTATIONS = 1000;
const PER_SECOND = 20;
// Long enough for the last to open before the first is answered, and for two heartbeats each.
const THINKING_SECONDS = 55;
const HEARTBEAT_MS = 20_000;
const HEARTBEATS = CONSULTATIONS * Math.floor((1000 * THINKING_SECONDS) / HEARTBEAT_MS);
const SAMPLE_MS = 100;

/** Returns a function that adds the lateness of each heartbeat that has been stored since its last call. */
function watchHeartbeats(db: Sqlite.Database, latenessMs: number[]): () => void {
  const growing = db.prepare<[], { run: string; marker: string; sentAt: number }>(
    `select run, marker, state ->> 'sentAt' as sentAt from runs cross join markers on markers.task = runs.task
     where state ->> 'step' = 'poll' and state ->> 'round' = 0 and marker like '%poll_growing%'`,
  );
  const seen = new Map<string, Set<string>>();
  return () => {
    for (const { run, marker, sentAt } of growing.all()) {
      const beats = seen.get(run) ?? new Set();
      if (beats.has(marker)) continue;
      seen.set(run, beats.add(marker));
      latenessMs.push(Date.now() - sentAt - beats.size * HEARTBEAT_MS);
    }
  };
}

function roomyHome(): string {
  const home = newFolder();
  mkdirSync(join(home, "catalogue"));
  writeFileSync(join(home, "catalogue/bench.yaml"), `advisors: [{ id: doubao, concurrency: ${CONSULTATIONS} }]`);
  return home;
}

/** Questions come until all are open. From then until the last has finished, the askers send /status at the same rate. */
export async function crowd(): Promise<Figure[]> {
  const slowly = { text: [...Array(THINKING_SECONDS - 1).fill("先看链接的有效期。"), advice("doubao")], paceMs: 1000 };
  const stage = await openStage(
    consulting({
      doubao: (call) => (call.messages.some(({ role }) => role === "assistant") ? advice("doubao") : slowly),
    }),
  );
  const sayings = Array.from({ length: CONSULTATIONS + PER_SECOND * THINKING_SECONDS }, (_, number) =>
    number < CONSULTATIONS ? stranger(number) : { ...stranger(number % CONSULTATIONS), text: "/status" },
  );
  const deliveries = prepareDeliveries(stage.feishu, sayings);
  const bot = launch(XIAREN, stage.environment, { home: roomyHome() });
  const load = sendLoad(await bot.url, deliveries, { connections: 32, perSecond: PER_SECOND });

  const db = readDatabase(bot);
  const count = (rows: string): number => db.prepare(`select count(*) from ${rows}`).pluck().get() as number;
  const latenessMs: number[] = [];
  const sampleHeartbeats = watchHeartbeats(db, latenessMs);
  let [mostOpen, mostBytes] = [0, 0];
  for (let sample = 0; count("tasks where status != 'running'") < CONSULTATIONS; sample++) {
    sampleHeartbeats();
    if (sample % 5 === 0) {
      mostOpen = Math.max(mostOpen, stage.models.callsTo("doubao").filter(({ state }) => state === "open").length);
      mostBytes = Math.max(mostBytes, await bot.residentBytes());
    }
    await sleep(SAMPLE_MS);
  }
  const p99 = percentile((await load).latenciesMs, 0.99);
  const finished = count("markers where marker ->> 'kind' = 'finished'");
  db.close();
  await bot.stop();
  await stage.close();

  const latest = percentile(latenessMs, 1);
  return [
    {
      measure: "Consultations open at once; finished",
      xiaren: `${whole(mostOpen)}; ${whole(finished)}`,
      bar: { text: whole(CONSULTATIONS), holds: Math.min(mostOpen, finished) >= CONSULTATIONS },
    },
    {
      measure: `Latest of their ${whole(latenessMs.length)} heartbeats`,
      xiaren: ms(latest),
      bar: { text: "within 1 s", holds: latest <= 1000 && latenessMs.length >= HEARTBEATS },
    },
    { measure: "Ack p99 meanwhile", xiaren: ms(p99), bar: { text: "under 100 ms", holds: p99 < 100 } },
    {
      measure: "Peak memory meanwhile",
      xiaren: mb(mostBytes),
      bar: { text: "under 400 MB", holds: mostBytes < 400e6 },
    },
  ];
}
