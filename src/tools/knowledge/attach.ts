// Finds what a link leads to, and whether the owner who gave it may read that.
import type { Platform } from "../../chat/platform.ts";
import type { KnowledgeSource } from "../../store/knowledge/sources.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { needsSetup } from "../define-tool.ts";
import { checkAccess, isColleague } from "../documents/access.ts";
import { anyOf, Membership, type Proof } from "../documents/membership.ts";
import { type Asking, type Get, getterFor } from "../documents/requests.ts";
import { DOCUMENT_SCOPES } from "../documents/scopes.ts";
import type { ToolFailure } from "../tool.ts";
import type { Link } from "./link.ts";
import type { Wiki, WikiFailure } from "./wiki.ts";
import { WIKI_WORDING } from "./wording.ts";

export type Attachable = Link & Pick<KnowledgeSource, "space" | "title" | "isAccessProven">;

/** The failure is a sentence that says what to change. */
type Opened = Promise<Result<Attachable, string>>;

const WHO_MAY_READ: string[] = [DOCUMENT_SCOPES.collaborators.scope, DOCUMENT_SCOPES.spaceMembers.scope];

/**
 * An app that may not see who has access can neither prove nor refute it. An owner answers for the app, so then their
 * word is taken, and the card says so. Any other failure refuses.
 */
function admitted(found: Omit<Attachable, "isAccessProven">, access: Result<void, ToolFailure>): Awaited<Opened> {
  if (access.ok || WHO_MAY_READ.includes(access.error.scope ?? "")) return ok({ ...found, isAccessProven: access.ok });
  return fail(access.error.message);
}

async function checkSpace(get: Get, id: string, isPublic: boolean, asking: Asking): Promise<Result<void, ToolFailure>> {
  const isMember = (): Proof => new Membership(get, asking).isMemberOf(id);
  const proof = await anyOf([...(isPublic ? [() => isColleague(get, asking)] : []), isMember]);
  if (!proof.ok) return proof;
  return proof.value ? ok(undefined) : needsSetup(WIKI_WORDING[asking.language].notInSpace);
}

export async function openLink(
  { wiki, platform }: { wiki: Wiki; platform: Platform },
  link: Link,
  asking: Asking,
): Opened {
  const { signal, language, asker } = asking;
  const get = getterFor(platform, asking);
  const refused = ({ explanation }: WikiFailure): Awaited<Opened> => fail(explanation[language]);
  if (link.kind === "space") {
    const space = await wiki.space(link.token, signal);
    if (!space.ok) return refused(space.error);
    const { title, isPublic } = space.value;
    return admitted({ ...link, space: link.token, title }, await checkSpace(get, link.token, isPublic, asking));
  }
  if (link.kind === "docx") {
    const document = await wiki.document(link.token, signal);
    if (!document.ok) return refused(document.error);
    const access = await checkAccess(get, { type: "docx", token: link.token }, asking);
    return admitted({ ...link, space: "", title: document.value.title }, access);
  }
  const linked = await wiki.node(link.token, signal);
  const node = linked.ok && linked.value.target ? await wiki.node(linked.value.target, signal) : linked;
  if (!node.ok) return refused(node.error);
  const { token, space, title, owner, unreadable, hasChildren } = node.value;
  const access = owner === asker ? ok(undefined) : await checkAccess(get, { type: "wiki", token }, asking);
  if (access.ok && unreadable && !hasChildren) return fail(WIKI_WORDING[language].notADocument);
  return admitted({ kind: "wiki", token, url: new URL(token, link.url).href, space, title }, access);
}
