import { DurableObject } from "cloudflare:workers";
import type { Hono } from "hono";
import { createClient } from "../../feishu/client.ts";
import { createDirectory } from "../../feishu/directory.ts";
import type { Archive } from "../../store/archive.ts";
import type { Database } from "../../store/database.ts";
import { createFacts } from "../../store/facts.ts";
import { taskIndex } from "../../store/schema/shared.ts";
import { createShared } from "../../store/shared.ts";
import { nameLearner } from "../name-learner.ts";
import { createPeerApp } from "../peer.ts";
import { assembleReasoning } from "../reasoning.ts";
import type { Env, SharedStub } from "./bindings.ts";
import { type Call, perform } from "./calls.ts";
import { configure, orThrow } from "./configuration.ts";
import { openDatabase } from "./database.ts";
import { identifyOnce } from "./identity.ts";
import type { SharedApi } from "./shared-api.ts";

interface Parts {
  sharedApi: SharedApi;
  archive: Archive;
  peer: Hono;
}

function assemble(env: Env, db: Database): Parts {
  const configuration = orThrow(configure(env));
  const [shared, facts] = [
    createShared({ db, clock: configuration.clock }, configuration.settings.timeZone),
    createFacts(db),
  ];
  const host = { ...configuration, db, shared };
  const { roster, policies, redact, context } = orThrow(assembleReasoning(host));
  // A new deployment may bring a corrected key, so refused keys are tried again, as after a restart on Node.
  if (facts.get("version") !== env.VERSION.id) {
    void shared.forgive(undefined, "auth_failed");
    facts.set("version", env.VERSION.id);
  }
  const directory = createDirectory(createClient(configuration), configuration.feishu.appId);
  const chats = db.selectDistinct({ chat: taskIndex.chat }).from(taskIndex);
  return {
    sharedApi: {
      ...shared,
      availability: roster.availability,
      identify: identifyOnce(configuration, facts, env.VERSION.id),
      names: nameLearner({ ...host, directory }),
      chats: async () => chats.all().flatMap(({ chat }) => chat ?? []),
    },
    archive: context.archive,
    peer: createPeerApp({ ...host, roster, policies, redact }, host.settings),
  };
}

/** Advisor health, spend and the task index; the records of tasks that belong to no chat; and peers' questions. */
export class SharedObject extends DurableObject<Env> implements SharedStub {
  readonly #database = this.ctx.blockConcurrencyWhile(() => openDatabase(this.ctx.storage));
  #parts?: Parts;

  async call(call: Call): Promise<unknown> {
    return perform((await this.#assembled()).sharedApi, call);
  }

  async archive(call: Call): Promise<unknown> {
    return perform((await this.#assembled()).archive, call);
  }

  /** A peer's question needs no alarm: its long poll keeps the object alive, and the peer resubmits a lost one. */
  async fetch(request: Request): Promise<Response> {
    return (await this.#assembled()).peer.fetch(request);
  }

  async #assembled(): Promise<Parts> {
    const db = orThrow(await this.#database);
    this.#parts ??= assemble(this.env, db);
    return this.#parts;
  }
}
