import { yuan } from "../../support/text.ts";
import type { Rig } from "./assemble.ts";
import type { Entry } from "./entry.ts";
import { type Cast, type Estimate, estimateOf } from "./models.ts";
import { counted } from "./report-text.ts";

/** What a run would do. `--dry-run --json` prints it as it is. */
export interface Forecast extends Estimate {
  questions: number;
  to_ask: number;
  to_mark: number;
}

export function forecastOf(entries: Entry[], cast: Cast, fresh = false): Forecast {
  const toAsk = entries.filter((entry) => fresh || entry.needsAsking).length;
  const toMark = entries.filter((entry) => fresh || entry.needsAsking || entry.answersToMark.length > 0).length;
  return { questions: entries.length, to_ask: toAsk, to_mark: toMark, ...estimateOf(cast, toAsk, toMark) };
}

export async function announce(
  forecast: Forecast,
  { cast, evaluated, brake }: Rig,
  say: (line: string) => void,
): Promise<void> {
  const { questions, to_ask: toAsk, to_mark: toMark, likely_yuan: likely, high_yuan: high } = forecast;
  if (toMark === 0)
    return say("These settings have answered every question already, so this costs nothing. --fresh asks again.");
  const { capYuan, spentYuan: spent } = brake;
  const advisors = await evaluated.services.roster.ownAvailability(evaluated.host.settings.mode);
  const ready = advisors.filter(({ status }) => status === "available").map(({ id }) => id);
  const peers = evaluated.host.settings.peers.length;
  const consulted = [...ready, ...(peers > 0 ? [counted(peers, "peer")] : [])].join(", ") || "none";
  const kept = toAsk < questions ? `, ${questions - toAsk} answered already and ${toAsk} to ask` : "";
  say(`${counted(questions, "question")}${kept}.`);
  say(`Drafts by ${cast.drafter.model.id}, marks by ${cast.markers[0]?.model.id}. Advisors: ${consulted}.`);
  say(`Likely cost: about ${yuan(likely)}, or ${yuan(high)} if it consults on every question.`);
  say(
    `It stops at ${yuan(capYuan)} (--max-cost)${spent > 0 ? `, of which ${yuan(spent)} is spent` : ""}. Ctrl+C stops it sooner, and the next run goes on from there.`,
  );
  if (spent + likely > capYuan) say("That cap is unlikely to cover every question.");
  const { unpriced } = cast;
  if (unpriced.length > 0)
    say(
      `No price is known for ${unpriced.join(", ")}, so neither the estimate nor the cap counts those calls. Prices go in XIAREN_PRICES.`,
    );
}
