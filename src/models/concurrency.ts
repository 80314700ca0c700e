import type { Clock } from "../support/clock.ts";
import { Deadline } from "../support/deadline.ts";
import { fail } from "../support/result.ts";
import type { Release } from "../support/slots.ts";
import { ASSISTANT_SETTINGS } from "./access.ts";
import type { Endpoint, ModelContext } from "./endpoint.ts";
import type { Model, ModelOutcome, ModelRequest } from "./model.ts";

/**
 * The requests that one vendor takes at once, whatever they are for. A slot is held for one request and never while
 * waiting for another, so a consultation can be graded by the vendor that it consults.
 */
export interface VendorSlots {
  isFull(): boolean;
  /** Resolves to undefined if aborted first. */
  acquire(signal: AbortSignal): Promise<Release | undefined>;
}

/** Undefined where no limit is known, as behind a gateway that is only credited to a vendor. */
export function vendorSlots(
  { provider }: Endpoint,
  { catalogue, requestSlots }: ModelContext,
): VendorSlots | undefined {
  const isGateway = provider.settings === ASSISTANT_SETTINGS && !provider.base_url && !provider.self_hosted;
  const capacity = catalogue.advisors
    .filter((advisor) => advisor.provider === provider.id && advisor.transport === "api")
    .reduce((sum, { concurrency }) => sum + concurrency, 0);
  if (!requestSlots || isGateway || capacity === 0) return undefined;
  return {
    isFull: () => requestSlots.demand(provider.id) >= capacity,
    acquire: (signal) => requestSlots.acquire(provider.id, capacity, signal),
  };
}

export function withinSlots(model: Model, slots: VendorSlots | undefined): Model {
  if (!slots) return model;
  return {
    ...model,
    isBusy: slots.isFull,
    async complete(request, signal) {
      const mustWait = slots.isFull();
      const admission = slots.acquire(signal);
      if (mustWait) request.onQueued?.(admission);
      const release = await admission;
      if (!release) return fail({ kind: "cancelled", detail: "cancelled" });
      return model.complete(request, signal).finally(release);
    },
  };
}

/** Gives the model `ms`, not counting any wait for a slot. */
export async function completeWithin(
  model: Model,
  request: ModelRequest,
  { clock, ms, signal }: { clock: Clock; ms: number; signal: AbortSignal },
): Promise<ModelOutcome> {
  const deadline = new Deadline(clock, ms + (model.loadingMs ?? 0), signal);
  const onQueued = (admission: Promise<unknown>): void => {
    void deadline.excluding(admission);
    request.onQueued?.(admission);
  };
  return model.complete({ ...request, onQueued }, deadline.signal).finally(() => deadline.close());
}
