import { type Phrase, phraseOf } from "../support/language.ts";
import { isSetupFailure, SETUP_FAILURE_KINDS, type SetupFailureKind } from "../vocabulary/exchanges.ts";
import type { Endpoint, ModelContext } from "./endpoint.ts";
import type { ModelFailure } from "./model.ts";
import { MODEL_WORDING } from "./wording.ts";

const accountOf = ({ provider }: Endpoint): string => provider.settings ?? provider.id;

function incidentId(kind: SetupFailureKind, endpoint: Endpoint): string {
  const id = `${kind}:${accountOf(endpoint)}`;
  return kind === "unknown_model" ? `${id}:${endpoint.model.id}` : id;
}

function incidentMessage(kind: SetupFailureKind, endpoint: Endpoint, detail: string): Phrase {
  const account = accountOf(endpoint);
  const { model, chosenBy } = endpoint;
  const incident = { key: `${account}_API_KEY`, address: `${account}_BASE_URL`, chosenBy, model: model.id, detail };
  return phraseOf(MODEL_WORDING, (say) => say.incidents[kind](incident));
}

/** Returns a function to be told how each call ended. It alerts the owners to what only they can mend. */
export function watchIncidents(endpoint: Endpoint, { alerts, log }: ModelContext): (failure?: ModelFailure) => void {
  // True at first, because an incident may have been raised before a restart.
  let mayBeOpen = true;
  return (failure) => {
    if (!failure) {
      if (mayBeOpen) for (const kind of SETUP_FAILURE_KINDS) alerts?.clear(incidentId(kind, endpoint));
      mayBeOpen = false;
      return;
    }
    if (failure.kind === "cancelled") return;
    log.warn({ provider: endpoint.provider.id, model: endpoint.model.id, ...failure }, "a model call failed");
    if (!isSetupFailure(failure.kind)) return;
    mayBeOpen = true;
    alerts?.raise(incidentId(failure.kind, endpoint), incidentMessage(failure.kind, endpoint, failure.detail));
  };
}
