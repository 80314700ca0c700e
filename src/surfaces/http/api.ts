import { type Context, Hono } from "hono";
import { ok } from "../../support/result.ts";
import { CAPABILITY_TABLE } from "../capabilities/table.ts";
import { answerError, guard, type RouteOptions, readJson } from "./guard.ts";
import { OPENAPI_PATH, REASONING_PATH } from "./paths.ts";

/** A repeated query parameter becomes a list; the schema decides whether that is allowed. */
const queryOf = (c: Context): Record<string, unknown> =>
  Object.fromEntries(Object.entries(c.req.queries()).map(([name, all]) => [name, all.length === 1 ? all[0] : all]));

/** Its routes carry their full paths, so mount it at `/` or pass it requests unchanged. */
export function createApi(options: RouteOptions): Hono {
  const app = new Hono({ strict: false });
  guard(app, [`${REASONING_PATH}/*`, OPENAPI_PATH], options);

  for (const capability of CAPABILITY_TABLE) {
    const path = REASONING_PATH + capability.path;
    const method = capability.writes ? "POST" : "GET";
    app.on(method, path, async (c) => {
      const input = capability.writes ? await readJson(c) : ok(queryOf(c));
      const result = input.ok ? await capability.run(options.context, input.value) : input;
      return result.ok ? c.json(result.value, capability.writes ? 201 : 200) : answerError(c, result.error);
    });
    app.all(path, (c) => {
      c.header("Allow", method);
      return answerError(c, { code: "method_not_allowed", message: `Use ${method} for ${path}.` });
    });
  }

  app.get(OPENAPI_PATH, async (c) => c.json((await import("./openapi.ts")).OPENAPI_DOCUMENT));
  const unknown = (c: Context): Response =>
    answerError(c, { code: "not_found", message: `There is no such route; GET ${OPENAPI_PATH} lists them.` });
  return app.all(`${REASONING_PATH}/*`, unknown).notFound(unknown);
}
