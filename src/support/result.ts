export type Result<Value, Failure> = { ok: true; value: Value } | { ok: false; error: Failure };

export const ok = <Value>(value: Value): Result<Value, never> => ({ ok: true, value });

export const fail = <Failure>(error: Failure): Result<never, Failure> => ({ ok: false, error });

/** The message alone: the error objects of HTTP clients hold the request, and with it the credentials. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Fetch wraps the reason, such as ECONNREFUSED, in layers that say only "failed". */
export function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return messageOf(error);
  if (error.cause instanceof Error) return rootCause(error.cause);
  return "code" in error && typeof error.code === "string" ? error.code : error.message;
}
