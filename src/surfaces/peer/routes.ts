import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { timingSafeEqual } from "hono/utils/buffer";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type Handshake, REVIEW, type Submission, submissionSchema } from "../../advisors/peer/wire.ts";
import type { Question } from "../../advisors/transport.ts";
import { reachedLimit } from "../../settings/budget.ts";
import type { Shared } from "../../store/shared.ts";
import { parseJson } from "../../support/json.ts";
import { LIMITS } from "../../support/limits.ts";
import type { Redactor } from "../../support/redact/redactor.ts";
import { type Job, Jobs, RUNNING_LIMIT, stateOf, untilNews } from "./jobs.ts";
import { ownAdvisors, type ReviewContext } from "./review.ts";

export interface PeerContext extends ReviewContext {
  /** Without one, every route answers 401. */
  token: string | undefined;
  shared: ReviewContext["shared"] & Pick<Shared, "spentToday">;
  /** Aborting it cancels the questions that are running. */
  signal?: AbortSignal;
}

const QUESTION = "/questions/:id";
const LONGEST_ID = 200;

const refuse = (c: Context, status: ContentfulStatusCode, code: string, message: string): Response =>
  c.json({ error: { code, message } }, status);

const receipt = (c: Context, job: Job): Response => c.json({ id: job.id, received_at: job.receivedAt }, 202);

function questionOf(id: string, { text, history }: Submission, redact: Redactor): Question {
  const exchanges = history.map((past) => ({
    question: redact(past.question).text,
    answer: redact(past.answer, "certain").text,
  }));
  return { id, text: redact(text).text, history: exchanges, pictures: [] };
}

/** Lends this instance's advisors to other instances. Mount it at `PEER_PATH`. */
export function createPeerRoutes(context: PeerContext): Hono {
  const { token, roster, policyFor, shared, redact, clock } = context;
  async function allowsConsulting(): Promise<boolean> {
    const { total } = await shared.spentToday("");
    return !reachedLimit(policyFor(), { total }, "consulting");
  }
  const jobs = new Jobs(context);
  const app = new Hono();

  app.use(async (c, next) => {
    c.header("cache-control", "no-store");
    const given = /^Bearer (.+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    if (token && given && (await timingSafeEqual(token, given))) return next();
    c.header("www-authenticate", "Bearer");
    return refuse(c, 401, "unauthorized", "Send this instance's XIAREN_PEER_TOKEN as a bearer token.");
  });

  app.get("/", async (c) => {
    const advisors = (await allowsConsulting()) ? await ownAdvisors(roster, policyFor().mode) : [];
    const capabilities = [...new Set(advisors.flatMap((advisor) => advisor.capabilities))];
    return c.json({ features: [REVIEW], capabilities } satisfies Handshake);
  });

  const limit = bodyLimit({
    maxSize: LIMITS.apiBodyBytes,
    onError: (c) => refuse(c, 413, "too_large", `The body is over ${LIMITS.apiBodyBytes} bytes; shorten it.`),
  });

  app.put(QUESTION, limit, async (c) => {
    const id = c.req.param("id");
    if (id.length > LONGEST_ID) return refuse(c, 400, "malformed", `An id has ${LONGEST_ID} characters at most.`);
    const json = parseJson(await c.req.text());
    if (!json.ok) return refuse(c, 400, "malformed", json.error);
    const { data: submission, error } = submissionSchema.safeParse(json.value);
    if (error) {
      return refuse(c, 400, "malformed", `${error.issues[0]?.path.join(".") || "body"}: ${error.issues[0]?.message}.`);
    }
    const { follows } = submission;
    const question = questionOf(id, submission, redact);
    const [allowed, advisors] = await Promise.all([allowsConsulting(), ownAdvisors(roster, policyFor().mode, follows)]);

    // Nothing is awaited from here on, so two submissions of one question cannot both start it.
    const known = jobs.get(id);
    if (known?.text === question.text && known.outcome?.ok !== false) return receipt(c, known);
    if (!allowed) return refuse(c, 429, "over_budget", "The peer has spent its XIAREN_DAILY_BUDGET for today.");
    if (advisors.length === 0) return refuse(c, 503, "no_advisor", "The peer has no advisor available for this.");
    // The conversation to resume comes from our own job. An id from the asker could name any conversation in the
    // owner's account.
    const before = follows && jobs.get(follows.question)?.outcome;
    const resume = before?.ok && before.value.advisor === follows?.advisor ? before.value.resume : undefined;
    const job = jobs.start({ question, advisors, resume });
    return job
      ? receipt(c, job)
      : refuse(c, 429, "busy", `The peer takes ${RUNNING_LIMIT} questions at once; try later.`);
  });

  app.get(QUESTION, async (c) => {
    const id = c.req.param("id");
    const job = jobs.get(id);
    if (job) await untilNews(job, Number(c.req.query("seen") ?? 0), clock);
    if (job && jobs.get(id) === job) return c.json(stateOf(job, redact));
    return refuse(c, 404, "unknown_question", "The peer does not have this question; submit it again.");
  });

  app.delete(QUESTION, (c) => {
    jobs.cancel(c.req.param("id"));
    return c.body(null, 204);
  });

  app.all("*", (c) => refuse(c, 404, "not_found", "A peer has GET /, and PUT, GET and DELETE /questions/{id}."));
  return app;
}
