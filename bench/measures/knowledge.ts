import { statSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import type { Database } from "../../src/store/database.ts";
import { KnowledgePages } from "../../src/store/knowledge/pages.ts";
import { searchPages } from "../../src/store/knowledge/search.ts";
import { KnowledgeSources } from "../../src/store/knowledge/sources.ts";
import { partsOf } from "../../src/store/knowledge/tokens.ts";
import { atOnce } from "../../src/support/gradual.ts";
import { redact } from "../../src/support/redact/redactor.ts";
import { freshSync } from "../../src/tools/knowledge/freshness.ts";
import { passagesOf } from "../../src/tools/knowledge/passages.ts";
import { PAGES_FOUND } from "../../src/tools/knowledge/search-knowledge.ts";
import { type Figure, interleave, mb, median, ms, times } from "../rig/figures.ts";
import { handbook, type Page, type Question, questions, shuffledPages } from "../rig/handbook.ts";
import { newFolder } from "../rig/programs.ts";

const CHAT = "oc_bench";
const ROUNDS = 11;
/** In a round, so that even the quickest kind takes long enough to be timed. */
const SEARCHES = 80;
const BAR = 0.85;

/** Stores the pages as a sync does, one transaction each. */
function indexed(all: Page[]): { db: Database; bytes: number } {
  const file = join(newFolder(), "knowledge.db");
  const sqlite = new Sqlite(file);
  sqlite.exec("pragma journal_mode = WAL; pragma synchronous = OFF");
  const db = drizzle(sqlite);
  migrate(db, { migrationsFolder: "migrations" });
  const pages = new KnowledgePages(db);
  const source = new KnowledgeSources(db).add({
    ...{ chat: CHAT, kind: "space", token: "1", space: "1", url: "https://example.feishu.cn/wiki/space/1" },
    ...{ title: "Handbook", addedBy: "", addedAt: 0, isAccessProven: true, language: "en", sync: freshSync(0) },
  });
  for (const { id, title, markdown } of all) {
    const parts = atOnce(partsOf(CHAT, title, atOnce(passagesOf(markdown, title, redact)).passages));
    db.transaction(() => {
      pages.noteListed(source, { token: id, document: id, title, editedAt: null, version: "1", hasChildren: false });
      const page = pages.nextUnread(source);
      if (page) pages.index(page, parts, "read");
    });
  }
  sqlite.pragma("wal_checkpoint(truncate)");
  return { db, bytes: statSync(file).size };
}

/** The handbook's pages lie evenly among the others. */
function among(count: number): Page[] {
  const own = handbook();
  const all = [...shuffledPages(count - own.length)];
  own.forEach((page, at) => void all.splice(Math.floor((at * count) / own.length), 0, page));
  return all;
}

function recall(
  db: Database,
  measure: string,
  asked: Question[],
  wording: "asked" | "reworded",
): Figure & { share: number } {
  const places = asked.map((question) =>
    searchPages(db, CHAT, question[wording], PAGES_FOUND).findIndex(({ url }) => url.endsWith(`/${question.page}`)),
  );
  const [found, first] = [places.filter((place) => place >= 0).length, places.filter((place) => place === 0).length];
  const share = found / asked.length;
  return { measure, xiaren: `${found} of ${asked.length} (${Math.round(share * 100)}%); first: ${first}`, share };
}

export async function knowledge(): Promise<Figure[]> {
  const all = questions();
  const alone = indexed(handbook()).db;
  const figures: Figure[] = ["tuning", "aside"].flatMap((name) => {
    const half = all.filter((question) => question.half === name);
    const reworded = recall(alone, `Among the first five, ${name} half, reworded by a model`, half, "reworded");
    return [
      recall(alone, `Among the first five, ${name} half, in the asker's words`, half, "asked"),
      { ...reworded, bar: { text: "at least 85%", holds: reworded.share >= BAR } },
    ];
  });
  const sized = { small: indexed(among(500)), large: indexed(among(5000)) };
  figures.push(
    {
      ...recall(sized.large.db, "5,000 pages against 500: among the first five, all reworded", all, "reworded"),
      baseline: recall(sized.small.db, "", all, "reworded").xiaren,
    },
    { measure: "File", xiaren: mb(sized.large.bytes), baseline: mb(sized.small.bytes) },
  );
  const probes = {
    "A search in the asker's words": all.map(({ asked }) => asked),
    "A reworded search": all.map(({ reworded }) => reworded),
    "One common word": ["申请", "公司", "批准", "days", "service"],
    "Many common words": ["公司 申请 批准 提交 工作日 主管 员工", "days service production team week month needs"],
    "A word that one page has": Array.from({ length: SEARCHES }, (_, at) => `n${at * 5}x`),
  };
  for (const [measure, queries] of Object.entries(probes)) {
    const taken = await interleave(ROUNDS, ["small", "large"], async (size) => {
      const start = process.cpuUsage();
      for (let at = 0; at < SEARCHES; at++)
        searchPages(sized[size].db, CHAT, queries[at % queries.length] ?? "", PAGES_FOUND);
      const { user, system } = process.cpuUsage(start);
      return (user + system) / 1000 / SEARCHES;
    });
    const [small, large] = [median(taken.small), median(taken.large)];
    const bar = { text: "at most 2×", holds: large <= 2 * small };
    figures.push({ measure, xiaren: `${ms(large)} (${times(large / small)})`, baseline: ms(small), bar });
  }
  return figures;
}
