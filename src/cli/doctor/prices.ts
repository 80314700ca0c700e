import { unpricedModels } from "../../models/models.ts";
import { PRICE_WORDING } from "../../models/price-wording.ts";
import type { Host } from "../../runtime/host.ts";
import { type Finding, finding } from "./finding.ts";

/** Nothing if every model in use has a price. */
export function checkPrices({ catalogue, settings }: Pick<Host, "catalogue" | "settings">): Finding[] {
  const unpriced = unpricedModels({ catalogue, settings, mode: settings.mode });
  return unpriced.length > 0 ? [finding("warn", "budget", PRICE_WORDING.en.budgetIsBlind(unpriced))] : [];
}
