import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { NONCE, type SecureHeadersVariables, secureHeaders } from "hono/secure-headers";
import { z } from "zod";
import type { ApiCallee } from "../../models/callees.ts";
import type { PolicyFor } from "../../settings/policy.ts";
import type { Archive } from "../../store/archive.ts";
import type { Shared } from "../../store/shared.ts";
import { type Clock, DAY } from "../../support/clock.ts";
import type { Language } from "../../support/language.ts";
import { LIMITS } from "../../support/limits.ts";
import { localDay } from "../../support/time-zone.ts";
import type { ReasoningContext } from "../capabilities/capability.ts";
import { isSignedIn, signIn, signOut } from "./access.ts";
import { languageFor } from "./language.ts";
import { type Element, Layout } from "./layout.tsx";
import { NotFound, SignIn } from "./notices.tsx";
import { Overview } from "./overview.tsx";
import { pathOf, ROOT } from "./paths.ts";
import { TasksPage } from "./task-list.tsx";
import { TaskPage } from "./task-page.tsx";
import { COCKPIT_WORDING, type CockpitWording } from "./wording.ts";

type Env = { Variables: SecureHeadersVariables & { language: Language; text: CockpitWording } };

const DAYS_CHARTED = 30;
const RECENT_TASKS = 4;
const TASKS_PER_PAGE = 25;

const cursorSchema = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number)
  .optional();

function page(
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

const notFound = (c: Context<Env>): Response | Promise<Response> =>
  page(c, c.var.text.notFound, <NotFound text={c.var.text} hint={c.var.text.notFoundHint} />, 404);

/** The operator's read-only pages. Mount it at `/cockpit`. */
export function createCockpit(parts: {
  token: string | undefined;
  archive: Archive;
  shared: Shared;
  availability: ReasoningContext["availability"];
  policyFor: PolicyFor;
  callees(): ApiCallee[];
  clock: Clock;
  timeZone: string;
}): Hono<Env> {
  const { token, archive, shared, availability, policyFor, clock } = parts;
  const app = new Hono<Env>();
  const none = ["'none'"];

  app.use(
    secureHeaders({
      // HSTS applies to the whole domain, so it is left to the operator.
      strictTransportSecurity: false,
      contentSecurityPolicy: {
        defaultSrc: none,
        styleSrc: [NONCE],
        imgSrc: ["data:"],
        formAction: ["'self'"],
        baseUri: none,
        frameAncestors: none,
      },
    }),
    bodyLimit({
      maxSize: LIMITS.apiBodyBytes,
      onError: (c) => c.text(`The form is larger than ${LIMITS.apiBodyBytes} bytes; send only the token.`, 413),
    }),
  );

  app.post("/sign-out", (c) => {
    signOut(c);
    return c.redirect(ROOT, 303);
  });

  app.use(async (c, next) => {
    const language = languageFor(c);
    const text = COCKPIT_WORDING[language];
    c.set("language", language);
    c.set("text", text);
    c.header("Cache-Control", "no-store");
    const refuse = (problem?: string): Response | Promise<Response> => {
      c.header("WWW-Authenticate", "Bearer");
      return page(c, text.signIn, <SignIn text={text} problem={problem} />, 401);
    };
    if (!token) return refuse(text.closed);
    const url = new URL(c.req.url);
    const offered = (c.req.method === "POST" ? new URLSearchParams(await c.req.text()) : url.searchParams).get("token");
    if (offered === null) return (await isSignedIn(c, token, clock)) ? next() : refuse();
    // Tokens have no spaces. A space here was a `+` that was pasted into the address unescaped.
    if (!(await signIn(c, offered.trim().replaceAll(" ", "+"), token, clock))) return refuse(text.wrongToken);
    url.searchParams.delete("token");
    return c.redirect(url.pathname + url.search, 303);
  });

  app.get("/", async (c) => {
    const { language, text } = c.var;
    const days = Array.from({ length: DAYS_CHARTED }, (_, ago) =>
      localDay(clock.now() - ago * DAY, parts.timeZone),
    ).reverse();
    const [advisors, health, faults, outlay, statistics, usage, { tasks }] = await Promise.all([
      availability(language, policyFor().mode),
      shared.health(),
      shared.lastFaults(),
      shared.outlay(),
      shared.statistics(DAYS_CHARTED),
      shared.usage("operator", DAYS_CHARTED),
      archive.tasks({ limit: RECENT_TASKS }),
    ]);
    const state = { advisors, health, faults, outlay, callees: parts.callees(), policy: policyFor(), now: clock.now() };
    return page(c, text.overview, <Overview {...{ ...state, statistics, usage, tasks, days, language }} />);
  });

  app.get("/tasks", async (c) => {
    const { language, text } = c.var;
    const id = c.req.query("id")?.trim();
    if (id) return c.redirect(pathOf(id), 303);
    const cursor = cursorSchema.safeParse(c.req.query("cursor"));
    if (!cursor.success) return page(c, text.notFound, <NotFound text={text} hint={text.badCursor} />, 400);
    const tasks = await archive.tasks({ cursor: cursor.data, limit: TASKS_PER_PAGE });
    return page(c, text.tasks, <TasksPage page={tasks} isFirst={cursor.data === undefined} language={language} />);
  });

  app.get("/tasks/:id", async (c) => {
    const { language } = c.var;
    const explanation = await archive.chain(c.req.param("id"));
    if (!explanation) return notFound(c);
    const { task } = explanation.record;
    const [summary, usage, advisors] = await Promise.all([
      shared.task(task),
      shared.usageOfTask(task),
      availability(language, policyFor().mode),
    ]);
    const titles = new Map(advisors.map(({ id, title }) => [id, title]));
    return page(c, task, <TaskPage {...{ explanation, summary, usage, titles, language }} />);
  });

  app.all("*", (c) => (c.req.path === `${ROOT}/` ? c.redirect(ROOT) : notFound(c)));
  return app;
}
