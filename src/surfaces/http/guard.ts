import type { Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { timingSafeEqual } from "hono/utils/buffer";
import { LIMITS } from "../../support/limits.ts";
import type { Logger } from "../../support/log.ts";
import { messageOf, type Result } from "../../support/result.ts";
import type { Problem, ReasoningContext } from "../capabilities/capability.ts";
import { parseJsonBody, TOO_LARGE } from "../capabilities/json-body.ts";

export interface RouteOptions {
  /** If no token is set, every request is refused. */
  token: string | undefined;
  context: ReasoningContext;
  log: Logger;
}

export const STATUS_OF = {
  malformed: 400,
  unauthorized: 401,
  not_found: 404,
  method_not_allowed: 405,
  too_large: 413,
  refused: 422,
  internal: 500,
} as const;

export const answerError = (c: Context, error: { code: keyof typeof STATUS_OF; message: string }): Response =>
  c.json({ error }, STATUS_OF[error.code]);

export const readJson = async (c: Context): Promise<Result<unknown, Problem>> =>
  parseJsonBody(new Uint8Array(await c.req.arrayBuffer()));

/** Puts `paths`, and no others, behind the token and the limit on bodies. */
export function guard(app: Hono, paths: string[], { token, log }: RouteOptions): void {
  const message = token
    ? "Send the header Authorization: Bearer, followed by the value of XIAREN_API_TOKEN."
    : "This is closed until XIAREN_API_TOKEN is set; set it and restart.";
  for (const path of paths) {
    app.use(path, async (c, next) => {
      c.header("Cache-Control", "no-store");
      const [, offered] = /^bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "") ?? [];
      if (token && offered && (await timingSafeEqual(token, offered))) return next();
      c.header("WWW-Authenticate", "Bearer");
      return answerError(c, { code: "unauthorized", message });
    });
    app.use(path, bodyLimit({ maxSize: LIMITS.apiBodyBytes, onError: (c) => answerError(c, TOO_LARGE) }));
  }
  app.onError((error, c) => {
    log.error({ path: c.req.path, error: messageOf(error) }, "an API request failed");
    return answerError(c, { code: "internal", message: "The request failed; try again, and see the server's log." });
  });
}
