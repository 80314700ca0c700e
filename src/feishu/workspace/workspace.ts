import { z } from "zod";
import type { Workspace, WriteFailure } from "../../chat/workspace.ts";
import { WORKSPACE_SCOPES } from "../../chat/workspace-scopes.ts";
import { type Clock, SECOND, sleep } from "../../support/clock.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import type { Call, FeishuClient } from "../client.ts";
import { type CallFailure, CODES, isTemporary } from "../codes.ts";
import { explain } from "../failures.ts";
import { converted, partsOf } from "./blocks.ts";

const WAITS_MS = [1, 2, 4, 8].map((seconds) => seconds * SECOND);
/** An app may add blocks three times a second. */
const APPEND_EVERY_MS = 350;
/** Another document is being made in the same folder. */
const FOLDER_LOCKED = 1770036;
const DOCUMENTS = "/open-apis/docx/v1/documents";

const answer = <Data>(data: z.ZodType<Data>): z.ZodType<Data> => z.object({ data }).transform((whole) => whole.data);

const ANSWERS = {
  any: z.unknown(),
  converted: answer(converted),
  document: answer(z.object({ document: z.object({ document_id: z.string().regex(/^\w+$/) }) })),
  root: answer(z.object({ block: z.object({ children: z.array(z.string()).nullish() }) })),
  task: answer(z.object({ task: z.object({ url: z.string().optional().catch(undefined) }) })),
};

const mayHaveHappened = ({ status = 500, code, noToken }: CallFailure): boolean =>
  !noToken && (status >= 500 || (code === undefined && status < 400) || CODES.internal.has(code));

/** Feishu gives no link to a new document. Its own site sends the reader on to their organisation's. */
const siteOf = (baseUrl: string): string => baseUrl.replace(/^https:\/\/open\./, "https://www.");

interface Write extends Omit<Call, "method"> {
  scope?: string;
  /** It has no token, so it is repeated only when it surely had no effect. */
  once?: true;
}

export function createWorkspace(parts: { client: FeishuClient; clock: Clock; baseUrl: string }): Workspace {
  const { client, clock, baseUrl } = parts;
  let nextAppendAt = 0;

  async function send<Data>(
    { scope, once, ...call }: Write,
    data: z.ZodType<Data>,
    signal: AbortSignal,
  ): Promise<Result<Data, WriteFailure>> {
    let uncertain = false;
    for (let tries = 0; ; tries++) {
      if (signal.aborted) return fail({ ...explain({ message: "no answer in time" }), uncertain });
      const reply = await client.call({ ...call, method: call.body ? "POST" : "GET" }, data, signal);
      if (reply.ok) return reply;
      const { error } = reply;
      uncertain ||= mayHaveHappened(error);
      const waitMs = WAITS_MS[tries];
      const mayPass = isTemporary(error) || error.code === FOLDER_LOCKED;
      if (!mayPass || !waitMs || (once && uncertain)) return fail({ ...explain(error, scope), uncertain });
      await sleep(clock, Math.max(waitMs, error.retryAfterMs ?? 0), signal);
    }
  }

  return {
    async convert(content, signal) {
      const { scope } = WORKSPACE_SCOPES.convert;
      const call = { path: `${DOCUMENTS}/blocks/convert`, body: { content_type: "markdown", content }, scope };
      const reply = await send(call, ANSWERS.converted, signal);
      if (!reply.ok) return reply;
      const fitted = partsOf(reply.value);
      return fitted ? ok(fitted) : fail({ ...explain({ message: "blocks are missing" }), uncertain: false });
    },
    async createDocument(title, signal) {
      const call: Write = { path: DOCUMENTS, body: { title }, scope: WORKSPACE_SCOPES.create.scope, once: true };
      const reply = await send(call, ANSWERS.document, signal);
      if (!reply.ok) return reply;
      const id = reply.value.document.document_id;
      return ok({ id, url: `${siteOf(baseUrl)}/docx/${id}` });
    },
    share(document, member, signal) {
      const body =
        "user" in member
          ? { member_type: "openid", member_id: member.user, perm: "full_access", type: "user" }
          : { member_type: "openchat", member_id: member.chat, perm: "edit", type: "chat" };
      const path = `/open-apis/drive/v1/permissions/${document}/members`;
      return send({ path, query: { type: "docx" }, body, scope: WORKSPACE_SCOPES.share.scope }, ANSWERS.any, signal);
    },
    async append(document, { top, blocks }, token, signal) {
      const waitMs = Math.max(0, nextAppendAt - clock.monotonic());
      nextAppendAt = clock.monotonic() + waitMs + APPEND_EVERY_MS;
      if (waitMs > 0) await sleep(clock, waitMs, signal);
      const call = {
        path: `${DOCUMENTS}/${document}/blocks/${document}/descendant`,
        query: { document_revision_id: "-1", client_token: token },
        body: { children_id: top, descendants: blocks, index: -1 },
        scope: WORKSPACE_SCOPES.append.scope,
      };
      return send(call, ANSWERS.any, signal);
    },
    async lengthOf(document, signal) {
      const reply = await send({ path: `${DOCUMENTS}/${document}/blocks/${document}` }, ANSWERS.root, signal);
      return reply.ok ? ok(reply.value.block.children?.length ?? 0) : reply;
    },
    async createWorkItem({ summary, description, due, assignees, followers }, token, signal) {
      const members = [
        ...assignees.map((id) => ({ id, type: "user", role: "assignee" })),
        ...followers.map((id) => ({ id, type: "user", role: "follower" })),
      ];
      const time = due && { timestamp: String(due.at), is_all_day: due.allDay };
      const body = { summary, description, due: time, members, client_token: token };
      const call = { path: "/open-apis/task/v2/tasks", body, scope: WORKSPACE_SCOPES.task.scope };
      const reply = await send(call, ANSWERS.task, signal);
      return reply.ok ? ok(reply.value.task) : reply;
    },
  };
}
