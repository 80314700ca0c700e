import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { NONCE, secureHeaders } from "hono/secure-headers";
import { LIMITS } from "../../support/limits.ts";
import { daysAgo, readTime } from "../../support/time-zone.ts";
import { isSignedIn, signIn, signOut } from "./access.ts";
import { chatRoutes } from "./chat-routes.tsx";
import { languageFor } from "./language.ts";
import { SignIn } from "./notices.tsx";
import { Overview } from "./overview.tsx";
import { type CockpitParts, type Env, notFound, page, readingFor } from "./page.tsx";
import { ROOT } from "./paths.ts";
import { taskRoutes } from "./task-routes.tsx";
import { COCKPIT_WORDING } from "./wording.ts";

const DAYS_CHARTED = 30;
const RECENT_TASKS = 4;

/** The operator's read-only pages. Mount it at `/cockpit`. */
export function createCockpit(parts: CockpitParts): Hono<Env> {
  const { token, shared, availability, policyFor, clock } = parts;
  const app = new Hono<Env>();
  const none = ["'none'"];

  app.use(
    secureHeaders({
      // HSTS applies to the whole domain, so it is left to the operator.
      strictTransportSecurity: false,
      // With no referrer at all, a browser posts its forms with `Origin: null`, which the sandbox and proxies refuse.
      referrerPolicy: "same-origin",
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

  app.post("/sign-out", async (c) => {
    await signOut(c, token, shared);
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
    if (offered === null) return (await isSignedIn(c, token, clock, shared)) ? next() : refuse();
    // Tokens have no spaces. A space here was a `+` that was pasted into the address unescaped.
    if (!(await signIn(c, offered.trim().replaceAll(" ", "+"), token, clock))) return refuse(text.wrongToken);
    url.searchParams.delete("token");
    return c.redirect(url.pathname + url.search, 303);
  });

  app.get("/", async (c) => {
    const { language, text } = c.var;
    const days = Array.from({ length: DAYS_CHARTED }, (_, ago) => daysAgo(ago, clock.now(), parts.timeZone)).reverse();
    const reading = await readingFor(c, parts);
    const [advisors, health, faults, outlay, statistics, usage, { tasks }, counts] = await Promise.all([
      availability(language, policyFor().mode),
      shared.health(),
      shared.lastFaults(),
      shared.outlay(),
      shared.statistics(DAYS_CHARTED),
      shared.usage("operator", DAYS_CHARTED),
      shared.findTasks({}, { limit: RECENT_TASKS }),
      shared.countTasks({ since: readTime(days[0] ?? "", parts.timeZone, "00:00") }),
    ]);
    const state = { advisors, health, faults, outlay, callees: parts.callees(), policy: policyFor(), now: clock.now() };
    return page(
      c,
      text.overview,
      <Overview {...{ ...state, statistics, usage, tasks, counts, days, language, reading }} />,
    );
  });

  app.route("/tasks", taskRoutes(parts));
  app.route("/chats", chatRoutes(parts));

  app.all("*", (c) => {
    const { pathname, search } = new URL(c.req.url);
    return pathname.endsWith("/") ? c.redirect(pathname.slice(0, -1) + search) : notFound(c);
  });
  return app;
}
