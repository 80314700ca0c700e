import { z } from "zod";
import { MINUTE } from "../../../support/clock.ts";
import { type ApiRequest, fields, Refusal, type Route } from "../route.ts";
import type { Tenant } from "../tenant.ts";
import type { StoredBlock } from "./blocks.ts";
import { convert } from "./convert.ts";
import { readDescendants } from "./descendants.ts";

export interface MadeDocument {
  title: string;
  blocks: StoredBlock[];
  /** Each collaborator's permission, by open id or chat id. */
  access: Map<string, string>;
  /** When each `client_token` was first used. */
  tokens: Map<string, number>;
}

const DOCUMENTS = "/open-apis/docx/v1/documents";
/** Feishu does not say how long it keeps one, so this is as short as a task's. */
const TOKEN_MS = 5 * MINUTE;

const member = z.object({
  member_type: z.enum(["openid", "openchat"]),
  member_id: z.string(),
  perm: z.enum(["view", "edit", "full_access"]),
});

export function limit(tenant: Tenant, name: string, calls: number, windowMs?: number): void {
  if (tenant.overLimit(name, calls, windowMs)) throw new Refusal(99991400, "request trigger frequency limit");
}

export function documentRoutes(tenant: Tenant, documents: Map<string, MadeDocument>): Route[] {
  const newId = (): string => tenant.newId("doxcnsandbox");

  function find(id = ""): MadeDocument {
    const document = documents.get(id);
    if (!document) throw new Refusal(1770002, "not found", 404);
    return document;
  }

  function append({ params, query, body }: ApiRequest): object {
    limit(tenant, "document.append", 3);
    const { blocks, tokens } = find(params.id);
    if (params.block !== params.id) throw new Refusal(1770002, "not found", 404);
    const client_token = fields(z.uuidv4(), query.get("client_token") || crypto.randomUUID(), 1770001);
    const now = tenant.clock.now();
    if (now - (tokens.get(client_token) ?? Number.NEGATIVE_INFINITY) < TOKEN_MS) return { client_token };
    blocks.push(...readDescendants(body, newId));
    tokens.set(client_token, now);
    return { client_token };
  }

  function share({ params, query, body }: ApiRequest): object {
    limit(tenant, "document.share", 100, MINUTE);
    const given = fields(member, body, 1063001);
    const { member_type: type, member_id: id, perm } = given;
    const [document, chat] = [documents.get(params.id ?? ""), tenant.chats.get(id)];
    const isKnown = type === "openid" ? id.startsWith("ou_") : chat && chat.kind !== "p2p";
    if (!document || query.get("type") !== "docx" || !isKnown) throw new Refusal(1063001, "Invalid parameter");
    if (chat && !chat.hasBot) throw new Refusal(1063003, "Invalid operation");
    document.access.set(id, perm);
    return { member: given };
  }

  return [
    {
      name: "document.create",
      method: "POST",
      path: DOCUMENTS,
      scopes: ["docx:document", "docx:document:create"],
      handle({ body }) {
        limit(tenant, "document.create", 3);
        const { title } = fields(z.object({ title: z.string().min(1).max(800).default("Untitled") }), body);
        const document_id = newId();
        documents.set(document_id, { title, blocks: [], access: new Map(), tokens: new Map() });
        return { document: { document_id, revision_id: 1, title } };
      },
    },
    {
      name: "document.convert",
      method: "POST",
      path: `${DOCUMENTS}/blocks/convert`,
      scopes: ["docx:document.block:convert"],
      handle({ body }) {
        const text = z.object({ content_type: z.literal("markdown"), content: z.string().min(1).max(10_485_760) });
        return convert(fields(text, body).content);
      },
    },
    {
      name: "document.append",
      method: "POST",
      path: `${DOCUMENTS}/:id/blocks/:block/descendant`,
      scopes: ["docx:document", "docx:document:write_only"],
      handle: append,
    },
    {
      name: "document.block",
      method: "GET",
      path: `${DOCUMENTS}/:id/blocks/:block`,
      scopes: ["docx:document", "docx:document:readonly"],
      handle({ params }) {
        const children = find(params.block).blocks.map(({ id }) => id);
        return { block: { block_id: params.block, block_type: 1, ...(children.length > 0 && { children }) } };
      },
    },
    {
      name: "document.share",
      method: "POST",
      path: "/open-apis/drive/v1/permissions/:id/members",
      scopes: ["docs:permission.member:create"],
      handle: share,
    },
  ];
}
