import { MINUTE, SECOND, withDeadline } from "../../support/clock.ts";
import { phraseOf } from "../../support/language.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { faultOfFailure } from "../../vocabulary/calls.ts";
import { isSetupFailure } from "../../vocabulary/exchanges.ts";
import type { ModelFailure, Spend } from "../model.ts";
import type { ModelChoice } from "../models.ts";
import { type SearchAccount, searchAccounts } from "./accounts.ts";
import { foundIn, spendOf } from "./reply.ts";
import { requestSearch } from "./request.ts";
import type { Found, SearchFailure, WebSearch } from "./search.ts";
import { SEARCH_WORDING } from "./wording.ts";

/** A provider that has failed is tried last for this long. */
const DEMOTED_MS = 5 * MINUTE;

function explained({ entry, provider }: SearchAccount, { kind, detail }: ModelFailure): SearchFailure {
  const settings = [...(entry.needs_key ? ["API_KEY"] : []), "BASE_URL"].map((name) => `${provider.settings}_${name}`);
  const explanation = phraseOf(SEARCH_WORDING, (say, language) => {
    const remedies = isSetupFailure(kind) ? [entry.remedy?.[language] ?? [], say.check(settings.join(", "))] : [];
    return [say.failed(entry.id, detail), ...remedies.flat()].join(" ");
  });
  return { provider: entry.id, kind, detail, explanation };
}

/** One search at its list price. */
const estimateOf = (account: SearchAccount): Spend => ({
  ...spendOf({}, undefined, account),
  yuan: account.entry.price,
  estimated: true,
});

async function searchWith(
  account: SearchAccount,
  context: ModelChoice,
  query: string,
  onSpend: (spend: Spend) => void,
  signal: AbortSignal,
): Promise<Result<Found, SearchFailure>> {
  const { id, reply: paths } = account.entry;
  const reply = await requestSearch(account, query, context, signal);
  if (!reply.ok && signal.aborted) {
    onSpend(estimateOf(account));
    const explanation = phraseOf(SEARCH_WORDING, (say) => say.tooSlow(id));
    return fail({ provider: id, kind: "timeout", detail: "", explanation });
  }
  if (!reply.ok) return fail(explained(account, reply.error));
  const found = foundIn(reply.value, paths);
  onSpend(spendOf(reply.value, found, account));
  if (found) return ok(found);
  return fail(explained(account, { kind: "incomplete", detail: `the reply has no pages under ${paths.results}` }));
}

/** Undefined when searching is off, offline, or has no provider. */
export function createWebSearch(context: ModelChoice): WebSearch | undefined {
  const { catalogue, settings, clock, log, alerts } = context;
  const accounts = context.mode === "offline" ? [] : searchAccounts(catalogue, settings);
  if (accounts.length === 0) return undefined;
  const demotedUntil = new Map<SearchAccount, number>();
  const rank = (account: SearchAccount): number => Number((demotedUntil.get(account) ?? 0) > clock.monotonic());

  function report(account: SearchAccount, failure?: SearchFailure): void {
    const incident = `search:${account.entry.id}`;
    if (!failure) {
      // Also at the first success, because the incident may have been raised before a restart.
      if (demotedUntil.get(account) !== 0) alerts?.clear(incident);
      demotedUntil.set(account, 0);
      return;
    }
    const { provider, kind, explanation } = failure;
    demotedUntil.set(account, clock.monotonic() + DEMOTED_MS);
    log.warn({ provider, kind, detail: explanation.en }, "a search failed");
    if (isSetupFailure(kind)) alerts?.raise(incident, explanation);
  }

  return {
    providers: accounts.map(({ entry }) => entry.id),
    quote: Math.max(...accounts.map(({ entry }) => entry.price ?? 0)),
    async search(query, onSpend, signal, onTried) {
      const failures: SearchFailure[] = [];
      for (const account of accounts.toSorted((a, b) => rank(a) - rank(b))) {
        const found = await withDeadline(clock, account.entry.seconds * SECOND, signal, (limited) =>
          searchWith(account, context, query, onSpend, limited),
        );
        onTried?.(account.entry.id, found.ok ? undefined : faultOfFailure(found.error));
        if (found.ok) {
          report(account);
          return ok({ ...found.value, provider: account.entry.id });
        }
        failures.push(found.error);
        if (signal.aborted) break;
        report(account, found.error);
      }
      return fail(failures);
    },
  };
}
