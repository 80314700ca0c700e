import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { stringify } from "yaml";
import type { QuestionAndAnswer } from "../../advisors/transport.ts";
import { type Clock, onAbort } from "../../support/clock.ts";
import { LocalSite } from "./local-site.ts";
import { routes } from "./routes.ts";
import { type SiteId, SKINS } from "./skins.ts";

export interface SitesOptions {
  clock: Clock;
  /** Markdown. The site shows that it is writing until this settles. */
  answer(site: SiteId, question: string, history: QuestionAndAnswer[]): string | Promise<string>;
  /** An answer comes in six pieces, this far apart. */
  chunkMs?: number;
}

export interface Sites {
  /** A catalogue file that points the shipped site data at these sites, and waives the pause between questions. */
  override: string;
  site(id: SiteId): LocalSite;
  close(): Promise<void>;
}

/** Serves a scripted imitation of each chat site on a loopback port of its own. Every account starts logged in. */
export async function startSites({ clock, answer, chunkMs = 150 }: SitesOptions): Promise<Sites> {
  const closing = new AbortController();
  const { signal } = closing;

  async function start(id: SiteId): Promise<{ id: SiteId; site: LocalSite; closed: Promise<unknown> }> {
    const site = new LocalSite(SKINS[id], { clock, chunkMs, signal, script: (...asked) => answer(id, ...asked) });
    const server = createServer(getRequestListener(routes(site).fetch, { overrideGlobalObjects: false }));
    await once(server.listen(0, "127.0.0.1"), "listening");
    site.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${site.skin.home}`;
    onAbort(signal, () => server.close().closeAllConnections());
    return { id, site, closed: once(server, "close") };
  }

  const started = await Promise.all((Object.keys(SKINS) as SiteId[]).map(start));
  const byId = Object.fromEntries(started.map(({ id, site }) => [id, site])) as Record<SiteId, LocalSite>;
  return {
    override: stringify({ sites: started.map(({ id, site }) => ({ id, url: site.url, pace: 0 })) }),
    site: (id) => byId[id],
    async close() {
      closing.abort();
      await Promise.all(started.map(({ closed }) => closed));
    },
  };
}
