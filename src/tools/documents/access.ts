import { z } from "zod";
import { ok, type Result } from "../../support/result.ts";
import { needsSetup } from "../define-tool.ts";
import type { ToolFailure } from "../tool.ts";
import { anyOf, Membership, member, type Proof } from "./membership.ts";
import type { Asking, Get } from "./requests.ts";
import { DOCUMENT_WORDING } from "./wording.ts";

/** What permissions are set on: a document, a sheet, a base or a wiki node. */
export interface Resource {
  type: "docx" | "sheet" | "bitable" | "wiki";
  token: string;
}

function isCollaborator(get: Get, { type, token }: Resource, context: Asking): Proof {
  const membership = new Membership(get, context);
  const isListed = async (query: Record<string, string>): Proof => {
    const members = await get({
      path: `/drive/v1/permissions/${token}/members`,
      query: { type, fields: "type", ...query },
      needs: "collaborators",
      data: z.object({ items: z.array(member).default([]) }),
    });
    return members.ok ? membership.isAmong(members.value.items) : members;
  };
  // Those who were given a wiki page without the pages under it are listed only on request.
  const lists: Record<string, string>[] = type === "wiki" ? [{}, { perm_type: "single_page" }] : [{}];
  return anyOf(lists.map((query) => () => isListed(query)));
}

export async function isColleague(get: Get, { asker }: Asking): Proof {
  const colleague = await get({
    path: `/contact/v3/users/${encodeURIComponent(asker)}`,
    query: { user_id_type: "open_id" },
    needs: "directory",
    data: z.object({ user: z.object({}) }),
  });
  return colleague.ok ? ok(true) : colleague;
}

async function readsByLink(get: Get, { type, token }: Resource, context: Asking): Proof {
  const settings = await get({
    path: `/drive/v2/permissions/${token}/public`,
    query: { type },
    needs: "linkSharing",
    data: z.object({ permission_public: z.object({ link_share_entity: z.string().default("closed") }) }),
  });
  if (!settings.ok) return settings;
  const sharing = settings.value.permission_public.link_share_entity;
  if (!/^(tenant|partner_tenant|anyone)_(readable|editable)$/.test(sharing)) return ok(false);
  // A group can hold guests from outside, for whom even a link open to anyone may need a password.
  return isColleague(get, context);
}

/**
 * The bot reads with its own rights, and the platform has no call that tells an app whether someone else may read.
 * So access has to be shown by one of the proofs, and is refused otherwise.
 */
export async function checkAccess(get: Get, resource: Resource, context: Asking): Promise<Result<void, ToolFailure>> {
  const proof = await anyOf([isCollaborator, readsByLink].map((prove) => () => prove(get, resource, context)));
  if (!proof.ok) return proof;
  return proof.value ? ok(undefined) : needsSetup(DOCUMENT_WORDING[context.language].notProven);
}
