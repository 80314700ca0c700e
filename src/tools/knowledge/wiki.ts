// Feishu's calls for wikis and documents, within their rates, with each failure sorted by what it means for a sync.
import { z } from "zod";
import type { Platform, PlatformFailure } from "../../chat/platform.ts";
import type { ListedPage } from "../../store/knowledge/pages.ts";
import { type Clock, SECOND, sleep } from "../../support/clock.ts";
import { type Phrase, phraseOf } from "../../support/language.ts";
import type { Redactor } from "../../support/redact/redactor.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { SOURCE_CHARACTERS } from "../../support/source.ts";
import { excerpt } from "../../support/text.ts";
import { MISSING_SCOPE } from "../documents/requests.ts";
import { DOCUMENT_SCOPES } from "../documents/scopes.ts";
import { DOCUMENT_WORDING } from "../documents/wording.ts";
import { KNOWLEDGE_SCOPES } from "./scopes.ts";
import { WIKI_WORDING } from "./wording.ts";

export interface WikiFailure {
  /**
   * Only `gone` says that a page was deleted or closed to the bot. `page` is a fault in exporting one page, and `other`
   * is any that may pass.
   */
  kind: "gone" | "too_large" | "setup" | "rate" | "page" | "other";
  explanation: Phrase;
}

export interface WikiNode extends ListedPage {
  space: string;
  owner?: string;
  /** The page that a shortcut leads to. */
  target?: string;
}

type Reply<Value> = Promise<Result<Value, WikiFailure>>;

/** Feishu allows 100 wiki calls a minute and 5 document calls a second. Some room is left for `read_feishu_doc`. */
const GAP_MS = { wiki: 700, document: 250 };

const DELETED = [131005, 1770002, 1770003, 2889906, 2889914];
const WIKI_CLOSED = 131006;
const DOCUMENT_CLOSED = [1770032, 2889902];
const TOO_LARGE = 2889925;
const TOO_FREQUENT = 99991400;
const EXPORT_FAULT = /^2889\d{3}$/;

const ODD: WikiFailure = { kind: "other", explanation: phraseOf(WIKI_WORDING, (say) => say.oddReply) };

function sorted({ kind, code = 0, explanation }: PlatformFailure, scope: string): WikiFailure {
  const gone = (why: Phrase): WikiFailure => ({ kind: "gone", explanation: why });
  if (DELETED.includes(code)) return gone(phraseOf(DOCUMENT_WORDING, (say) => say.notFound));
  if (DOCUMENT_CLOSED.includes(code)) return gone(phraseOf(DOCUMENT_WORDING, (say) => say.notShared));
  if (code === WIKI_CLOSED) return gone(phraseOf(WIKI_WORDING, (say) => say.closed));
  if (code === MISSING_SCOPE)
    return { kind: "setup", explanation: phraseOf(DOCUMENT_WORDING, (say) => say.missingScope(scope)) };
  if (code === TOO_LARGE) return { kind: "too_large", explanation };
  if (code === TOO_FREQUENT) return { kind: "rate", explanation };
  if (kind === "setup") return { kind, explanation };
  return { kind: EXPORT_FAULT.test(String(code)) ? "page" : "other", explanation };
}

const token = z.string().regex(/^\w+$/);

const node = z.object({
  space_id: token,
  node_token: token,
  obj_token: z.string().regex(/^\w*$/),
  obj_type: z.string(),
  node_type: z.string().nullish(),
  origin_node_token: z.string().regex(/^\w*$/).nullish(),
  has_child: z.boolean().nullish(),
  title: z.string().nullish(),
  obj_edit_time: z
    .string()
    .regex(/^\d{1,11}$/)
    .optional()
    .catch(undefined),
  owner: z.string().nullish(),
});

const ANSWERS = {
  node: z.object({ node }),
  nodes: z.object({ items: z.array(node).nullish(), has_more: z.boolean(), page_token: z.string().nullish() }),
  space: z.object({ space: z.object({ name: z.string(), visibility: z.string().nullish() }) }),
  document: z.object({ document: z.object({ title: z.string().nullish(), revision_id: z.number() }) }),
  markdown: z.object({ content: z.string() }),
};

/** Titles are redacted here. */
export class Wiki {
  readonly #freeAt = { wiki: Number.NEGATIVE_INFINITY, document: Number.NEGATIVE_INFINITY };

  constructor(private readonly parts: { platform: Platform; clock: Clock; redact: Redactor }) {}

  async space(id: string, signal: AbortSignal): Reply<{ title: string; isPublic: boolean }> {
    const reply = await this.#get(`/wiki/v2/spaces/${id}`, {}, KNOWLEDGE_SCOPES.space, ANSWERS.space, signal);
    if (!reply.ok) return reply;
    const { name, visibility } = reply.value.space;
    return ok({ title: this.#title(name, id), isPublic: visibility === "public" });
  }

  async node(token: string, signal: AbortSignal): Reply<WikiNode> {
    const reply = await this.#get("/wiki/v2/spaces/get_node", { token }, DOCUMENT_SCOPES.wiki, ANSWERS.node, signal);
    return reply.ok ? ok(this.#nodeOf(reply.value.node)) : reply;
  }

  /** One stretch of the pages under `parent`, or at the top of the space. It may be empty though more follow. */
  async children(
    space: string,
    { parent, pageToken }: { parent?: string; pageToken?: string },
    signal: AbortSignal,
  ): Reply<{ pages: WikiNode[]; next?: string }> {
    const query = {
      page_size: "50",
      ...(parent && { parent_node_token: parent }),
      ...(pageToken && { page_token: pageToken }),
    };
    const path = `/wiki/v2/spaces/${space}/nodes`;
    const reply = await this.#get(path, query, KNOWLEDGE_SCOPES.children, ANSWERS.nodes, signal);
    if (!reply.ok) return reply;
    const { items, has_more, page_token } = reply.value;
    // Taking this for the end would drop every page that follows.
    if (has_more && (!page_token || page_token === pageToken)) return fail(ODD);
    const pages = (items ?? []).map((item) => this.#nodeOf(item));
    return ok({ pages, next: (has_more && page_token) || undefined });
  }

  async document(token: string, signal: AbortSignal): Reply<ListedPage> {
    const reply = await this.#get(`/docx/v1/documents/${token}`, {}, DOCUMENT_SCOPES.content, ANSWERS.document, signal);
    if (!reply.ok) return reply;
    const title = this.#title(reply.value.document.title, token);
    const version = `${reply.value.document.revision_id} ${title}`;
    return ok({ token, document: token, title, version, editedAt: null, hasChildren: false });
  }

  async markdown(document: string, signal: AbortSignal): Reply<string> {
    const query = { doc_token: document, doc_type: "docx", content_type: "markdown" };
    const reply = await this.#get("/docs/v1/content", query, KNOWLEDGE_SCOPES.markdown, ANSWERS.markdown, signal);
    return reply.ok ? ok(reply.value.content) : reply;
  }

  #title(given: string | null | undefined, otherwise: string): string {
    return excerpt(this.parts.redact(given ?? "").text, SOURCE_CHARACTERS.title) || otherwise;
  }

  #nodeOf(raw: z.infer<typeof node>): WikiNode {
    const title = this.#title(raw.title, raw.node_token);
    const editedAt = raw.obj_edit_time ? Number(raw.obj_edit_time) * SECOND : null;
    // A shortcut leads out of what was attached, to a page that its readers need not be allowed into.
    const isShortcut = raw.node_type === "shortcut";
    return {
      space: raw.space_id,
      token: raw.node_token,
      document: raw.obj_token,
      title,
      editedAt,
      // With no time of editing to go by, it is read each time.
      version: `${editedAt ?? this.parts.clock.now()} ${title}`,
      hasChildren: raw.has_child === true && !isShortcut,
      unreadable: isShortcut ? "shortcut" : raw.obj_type === "docx" ? undefined : "other_type",
      owner: raw.owner ?? undefined,
      target: (isShortcut && raw.origin_node_token) || undefined,
    };
  }

  async #get<Data>(
    path: string,
    query: Record<string, string>,
    { scope }: { scope: string },
    answer: z.ZodType<Data>,
    signal: AbortSignal,
  ): Reply<Data> {
    const { platform, clock } = this.parts;
    const api = path.startsWith("/wiki") ? "wiki" : "document";
    const waitMs = Math.max(0, this.#freeAt[api] - clock.monotonic());
    this.#freeAt[api] = clock.monotonic() + waitMs + GAP_MS[api];
    if (waitMs > 0) await sleep(clock, waitMs, signal);
    const reply = await platform.get(path, query, signal);
    if (!reply.ok) return fail(sorted(reply.error, scope));
    const parsed = answer.safeParse(reply.value);
    return parsed.success ? ok(parsed.data) : fail(ODD);
  }
}
