// What every route of the cockpit works with.
import type { Context } from "hono";
import type { SecureHeadersVariables } from "hono/secure-headers";
import type { ApiCallee } from "../../models/callees.ts";
import type { PolicyFor } from "../../settings/policy.ts";
import type { Archive } from "../../store/archive.ts";
import type { ChatReader } from "../../store/chat-reader.ts";
import type { LearnNames, PeopleIn } from "../../store/names.ts";
import type { Shared } from "../../store/shared.ts";
import type { Clock } from "../../support/clock.ts";
import type { Language } from "../../support/language.ts";
import type { Logger } from "../../support/log.ts";
import type { ReasoningContext } from "../capabilities/capability.ts";
import { catchUp } from "./catch-up.ts";
import { type Element, Layout } from "./layout.tsx";
import { NotFound } from "./notices.tsx";
import { Reading } from "./reading.ts";
import type { CockpitWording } from "./wording.ts";

export type Env = { Variables: SecureHeadersVariables & { language: Language; text: CockpitWording } };

export interface CockpitParts {
  token: string | undefined;
  archive: Archive;
  shared: Shared;
  chats: ChatReader;
  names: LearnNames;
  availability: ReasoningContext["availability"];
  policyFor: PolicyFor;
  callees(): ApiCallee[];
  timeZone: string;
  clock: Clock;
  log: Logger;
}

export function page(
  c: Context<Env>,
  title: string,
  content: Element,
  status: 200 | 400 | 401 | 404 = 200,
): Response | Promise<Response> {
  const { language, secureHeadersNonce } = c.var;
  return c.html(
    <Layout
      title={title}
      language={language}
      url={new URL(c.req.url)}
      nonce={secureHeadersNonce}
      signedIn={status !== 401}
    >
      {content}
    </Layout>,
    status,
  );
}

export const notFound = (c: Context<Env>): Response | Promise<Response> =>
  page(c, c.var.text.notFound, <NotFound text={c.var.text} hint={c.var.text.notFoundHint} />, 404);

/** Await it before reading the task index, which it brings up to date. That finds further people to name. */
export async function readingFor(c: Context<Env>, parts: CockpitParts, also?: PeopleIn): Promise<Reading> {
  const isCaughtUp = await catchUp(parts);
  return new Reading(c.var.language, parts.timeZone, { isCaughtUp, names: await parts.names(also) });
}
