import type { Site } from "../../catalogue/site.ts";
import { fail, type Result } from "../../support/result.ts";
import type { Challenge, ExchangeFailure } from "../transport.ts";
import type { Tab } from "./tab.ts";

/** A failure, or a challenge that only a person can pass. */
export type Setback = ExchangeFailure | { kind: "wall"; wall: Challenge["kind"] };

export const walled = (wall: Challenge["kind"]): Result<never, Setback> => fail({ kind: "wall", wall });

const FILL_LOOKS = 10;

/** Waits for a challenge's dialog to fill in: without its picture or field it looks like a login or a puzzle. */
export async function identify(
  tab: Tab,
  first: Challenge["kind"],
  signal: AbortSignal,
): Promise<Result<never, Setback>> {
  let kind = first;
  for await (const { wall } of tab.looks(signal, FILL_LOOKS)) {
    kind = wall?.kind ?? kind;
    if (kind !== "login" && kind !== "puzzle") break;
  }
  return walled(kind);
}

export const changed = (site: Site, field: keyof Site, symptom: string): Result<never, Setback> =>
  fail({
    kind: "unavailable",
    detail: `The site changed: ${symptom}. Mend \`${field}\` of the site ${site.id} in the catalogue.`,
  });

/** The page closed, or the wait was aborted, before the work was done. */
export const INTERRUPTED: Result<never, Setback> = fail({ kind: "unreachable", detail: "The browser's page closed." });
