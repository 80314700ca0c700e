import type { Claim, NoRoom } from "../../settings/budget.ts";
import type { Shared } from "../../store/shared.ts";
import { LEASE_MS } from "../../store/shared-reservations.ts";
import { type Clock, SECOND, sleep } from "../../support/clock.ts";
import { newId } from "../../support/ids.ts";
import { LIMITS } from "../../support/limits.ts";
import type { Logger } from "../../support/log.ts";
import { fail, messageOf, ok, type Result } from "../../support/result.ts";

const ASK_AGAIN_MS = SECOND;
const RENEW_MS = LEASE_MS / 3;

export interface ReserveContext {
  shared: Pick<Shared, "reserve" | "renewReservation" | "releaseReservation">;
  clock: Clock;
  log: Logger;
}

interface Waiting {
  signal: AbortSignal;
  /** Calls under way hold what is left of the budget. `wait` ends when that is no longer waited for. */
  onWait?(wait: Promise<unknown>): void;
}

/** Every paid call of a running bot goes through here. While other calls hold what is left, it waits for them. */
export async function withReservation<Value>(
  { shared, clock, log }: ReserveContext,
  claim: Claim,
  { signal, onWait }: Waiting,
  call: () => Promise<Value>,
): Promise<Result<Value, NoRoom>> {
  const id = newId("h");
  async function awaitRoom(first: NoRoom): Promise<NoRoom | undefined> {
    const until = clock.monotonic() + LIMITS.budgetWaitMs;
    let noRoom: NoRoom | undefined = first;
    while (noRoom?.isReserved && clock.monotonic() < until && (await sleep(clock, ASK_AGAIN_MS, signal)))
      noRoom = await shared.reserve(id, claim);
    return noRoom;
  }
  let noRoom = await shared.reserve(id, claim);
  if (noRoom?.isReserved) {
    const wait = awaitRoom(noRoom);
    onWait?.(wait.catch(() => {}));
    noRoom = await wait;
  }
  if (noRoom) return fail(noRoom);
  if (claim.yuan === 0) return ok(await call());

  const warn = (error: unknown): void => log.warn({ error: messageOf(error) }, "a reservation was not updated");
  let stopRenewing = clock.after(RENEW_MS, function renew() {
    shared.renewReservation(id, claim).catch(warn);
    stopRenewing = clock.after(RENEW_MS, renew);
  });
  try {
    return ok(await call());
  } finally {
    stopRenewing();
    shared.releaseReservation(id).catch(warn);
  }
}
