import type { Capability } from "../vocabulary/reasoning.ts";
import type { Availability } from "./availability.ts";
import type { PlanWording } from "./plan-wording.ts";

interface Selection {
  /** In catalogue order. */
  candidates: readonly Availability[];
  /** Advisors that have answered or still may. Their capabilities count as covered. */
  engaged: readonly Availability[];
  budget: number;
  named: readonly string[];
  askedEarlier: readonly string[];
  busy: readonly string[];
  capabilities: readonly Capability[];
}

/** Picks one advisor at a time, since each pick changes what is still uncovered. */
export function select(selection: Selection, wording: PlanWording): { advisor: string; why: string }[] {
  const { candidates, budget, named, askedEarlier, busy, capabilities } = selection;
  const chosen = [...selection.engaged];
  const selected: { advisor: string; why: string }[] = [];
  while (selected.length < budget) {
    const uncovered = [...new Set(capabilities)].filter(
      (name) => !chosen.some((one) => one.capabilities.includes(name)),
    );
    const [best] = candidates
      .filter((advisor) => !chosen.includes(advisor))
      .map((advisor) => ({
        advisor,
        isNamed: named.includes(advisor.id),
        place: named.indexOf(advisor.id),
        repeats: askedEarlier.includes(advisor.id),
        covers: uncovered.filter((name) => advisor.capabilities.includes(name)),
        isBusy: busy.includes(advisor.id),
        sameProvider: chosen.some(({ provider }) => provider === advisor.provider),
      }))
      .sort(
        (a, b) =>
          Number(b.isNamed) - Number(a.isNamed) ||
          // A name may match several transports of one provider. Pick one for each name before picking a second.
          (a.isNamed ? Number(a.sameProvider) - Number(b.sameProvider) || a.place - b.place : 0) ||
          Number(a.repeats) - Number(b.repeats) ||
          b.covers.length - a.covers.length ||
          Number(a.isBusy) - Number(b.isBusy) ||
          Number(a.sameProvider) - Number(b.sameProvider),
      );
    if (!best) break;
    let why = best.sameProvider || chosen.length === 0 ? wording.next : wording.newProvider;
    if (best.isNamed) why = wording.named;
    else if (best.repeats) why = wording.askedAgain;
    else if (best.covers.length > 0) why = wording.covers(best.covers);
    chosen.push(best.advisor);
    selected.push({ advisor: best.advisor.id, why });
  }
  return selected;
}
