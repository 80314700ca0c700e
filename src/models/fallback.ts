import { type Clock, MINUTE, onAbort, SECOND } from "../support/clock.ts";
import { fail } from "../support/result.ts";
import type { ModelFailureKind } from "../vocabulary/exchanges.ts";
import type { Model, ModelOutcome, ModelRequest } from "./model.ts";

/** A vendor that has queued a request sends keep-alives for up to ten minutes, far longer than a draft may take. */
const SILENCE_MS = 30 * SECOND;
const DEMOTION_MS = MINUTE;

/** `request`: only this request is at fault, so the next one may go to the same model. */
const AT_FAULT: Record<ModelFailureKind, "request" | "model"> = {
  filtered: "request",
  bad_request: "request",
  incomplete: "request",
  too_large: "request",
  looping: "request",
  unreachable: "model",
  overloaded: "model",
  bad_key: "model",
  arrears: "model",
  unknown_model: "model",
  rate_limited: "model",
  cancelled: "model",
};

async function unlessSilent(
  model: Model,
  request: ModelRequest,
  signal: AbortSignal,
  clock: Clock,
): Promise<ModelOutcome> {
  const controller = new AbortController();
  const stopListening = onAbort(signal, () => controller.abort());
  const silenceMs = SILENCE_MS + (model.loadingMs ?? 0);
  const startTiming = (): (() => void) => clock.after(silenceMs, () => controller.abort());
  let stopTiming = startTiming();
  const onQueued: ModelRequest["onQueued"] = (admission) => {
    stopTiming();
    void admission.then(() => {
      stopTiming = startTiming();
    });
    request.onQueued?.(admission);
  };
  const onProgress: ModelRequest["onProgress"] = (text, thinking) => {
    stopTiming();
    request.onProgress?.(text, thinking);
  };
  const outcome = await model.complete({ ...request, onQueued, onProgress }, controller.signal);
  stopTiming();
  stopListening();
  const wasSilent = !outcome.ok && controller.signal.aborted && !signal.aborted;
  return wasSilent ? fail({ kind: "overloaded", detail: `silent for ${silenceMs / SECOND} s` }) : outcome;
}

/**
 * Tries the models in order. One that has just failed is tried last for a minute, and one with no free slot after
 * those that have one. If all fail, returns the first failure.
 */
export function firstThatAnswers(models: Model[], clock: Clock): Model | undefined {
  const [preferred] = models;
  if (!preferred || models.length === 1) return preferred;
  const demotedUntil = new Map<Model, number>();
  const rank = (model: Model): number =>
    (demotedUntil.get(model) ?? 0) > clock.monotonic() ? 2 : Number(model.isBusy?.() ?? false);

  const attempt = async (candidates: Model[], request: ModelRequest, signal: AbortSignal): Promise<ModelOutcome> => {
    const [model = preferred, ...others] = candidates;
    const isLast = others.length === 0;
    const outcome = await (isLast ? model.complete(request, signal) : unlessSilent(model, request, signal, clock));
    if (outcome.ok) demotedUntil.delete(model);
    if (outcome.ok || signal.aborted) return outcome;
    if (AT_FAULT[outcome.error.kind] === "model") demotedUntil.set(model, clock.monotonic() + DEMOTION_MS);
    if (isLast) return outcome;
    const next = await attempt(others, request, signal);
    return next.ok || signal.aborted ? next : outcome;
  };

  return {
    sees: preferred.sees,
    loadingMs: preferred.loadingMs,
    quote: (prompt) => Math.max(...models.map((model) => model.quote(prompt))),
    complete: (request, signal) =>
      attempt(
        models.toSorted((a, b) => rank(a) - rank(b)),
        request,
        signal,
      ),
  };
}

/**
 * Falls back to `spare` if the vendor does not know `model`: the account may not have enabled it, or it may have been
 * retired.
 */
export function orIfUnknown(model: Model, spare: Model): Model {
  return {
    ...model,
    async complete(request, signal) {
      const outcome = await model.complete(request, signal);
      return !outcome.ok && outcome.error.kind === "unknown_model" ? spare.complete(request, signal) : outcome;
    },
  };
}

/**
 * Tries again without the pictures if the request is refused: each vendor has its own limits on a picture's format,
 * size and dimensions. Use it only where the messages also hold the text that was read from the pictures.
 */
export function orWithoutPictures(model: Model): Model {
  return {
    ...model,
    async complete(request, signal) {
      const shows = model.sees && request.messages.some((one) => one.role === "user" && one.pictures?.length);
      if (!shows) return model.complete(request, signal);
      let accepted = false;
      const onAccepted = (): void => {
        accepted = true;
        request.onAccepted?.();
      };
      const outcome = await model.complete({ ...request, onAccepted }, signal);
      if (outcome.ok || accepted || !["bad_request", "too_large"].includes(outcome.error.kind)) return outcome;
      const messages = request.messages.map((one) => (one.role === "user" ? { ...one, pictures: undefined } : one));
      return model.complete({ ...request, messages }, signal);
    },
  };
}
