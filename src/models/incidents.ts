import type { Phrase } from "../support/language.ts";
import type { ModelFailureKind } from "../vocabulary/exchanges.ts";
import type { Endpoint, ModelContext } from "./endpoint.ts";
import type { ModelFailure } from "./model.ts";

interface Incident {
  id: string;
  message(detail: string): Phrase;
}

function incidentsOf({ provider, model, chosenBy }: Endpoint): Partial<Record<ModelFailureKind, Incident>> {
  const account = provider.settings ?? provider.id;
  const [key, address] = [`${account}_API_KEY`, `${account}_BASE_URL`];
  return {
    bad_key: {
      id: `bad_key:${account}`,
      message: (detail) => ({
        zh: `${key} 被拒绝了（${detail}）。请换一个有效的密钥，确认它与 ${address} 属于同一地域，然后重启。`,
        en: `${key} was refused (${detail}). Set a valid key for the region of ${address}, then restart.`,
      }),
    },
    arrears: {
      id: `arrears:${account}`,
      message: (detail) => ({
        zh: `${key} 所属的账户欠费或额度已用完（${detail}）。请到服务商的控制台充值或调高限额，再运行 xiaren doctor。`,
        en: `The account of ${key} is out of credit or quota (${detail}). Top it up or raise its cap, then run xiaren doctor.`,
      }),
    },
    unknown_model: {
      id: `unknown_model:${account}:${model.id}`,
      message: (detail) => ({
        zh: `模型 ${model.id} 已下线或未开通（${detail}）。请在服务商处开通，或把 ${chosenBy} 改成可用的模型后重启。${address} 写错也会这样。`,
        en: `The model ${model.id} is retired or not enabled (${detail}). Enable it, or set ${chosenBy} to a current model and restart. A wrong ${address} looks the same.`,
      }),
    },
  };
}

/** Returns a function to be told how each call ended. It alerts the owners to what only they can mend. */
export function watchIncidents(endpoint: Endpoint, { alerts, log }: ModelContext): (failure?: ModelFailure) => void {
  // True at first, because an incident may have been raised before a restart.
  let mayBeOpen = true;
  return (failure) => {
    if (!failure) {
      if (mayBeOpen) for (const { id } of Object.values(incidentsOf(endpoint))) alerts?.clear(id);
      mayBeOpen = false;
      return;
    }
    if (failure.kind === "cancelled") return;
    log.warn({ provider: endpoint.provider.id, model: endpoint.model.id, ...failure }, "a model call failed");
    const incident = incidentsOf(endpoint)[failure.kind];
    if (!incident) return;
    mayBeOpen = true;
    alerts?.raise(incident.id, incident.message(failure.detail));
  };
}
