import { Hono } from "hono";
import type { Shared } from "../../store/shared.ts";
import type { Callee } from "../../vocabulary/calls.ts";
import { answerError, guard, type RouteOptions } from "../http/guard.ts";
import { CONTENT_TYPE, exposition } from "./exposition.ts";
import { healthMetrics, spendMetrics, workMetrics } from "./metrics.ts";

const PATH = "/metrics";

export function createMetricsRoute(options: RouteOptions & { shared: Shared; callees(): Callee[] }): Hono {
  const { context, shared, callees } = options;
  const app = new Hono();
  guard(app, [PATH], options);
  app.get(PATH, async (c) => {
    const policy = context.policyFor();
    const [totals, outlay, faults, advisors] = await Promise.all([
      shared.totals(),
      shared.outlay(),
      shared.lastFaults(),
      context.availability("en", policy.mode),
    ]);
    const metrics = [
      ...workMetrics(totals),
      ...healthMetrics(advisors, faults, callees()),
      ...spendMetrics(totals.usage, outlay, policy),
    ];
    return c.body(exposition(metrics), 200, { "Content-Type": CONTENT_TYPE });
  });
  return app.all(PATH, (c) => {
    c.header("Allow", "GET, HEAD");
    return answerError(c, { code: "method_not_allowed", message: "Use GET." });
  });
}
