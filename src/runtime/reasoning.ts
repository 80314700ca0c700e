import { createRoster, type Roster } from "../advisors/roster.ts";
import type { Alerts } from "../chat/alerts.ts";
import { unpricedModels } from "../models/models.ts";
import { secretsOf } from "../settings/settings.ts";
import { createArchive } from "../store/archive.ts";
import { type ChatReader, createChatReader } from "../store/chat-reader.ts";
import { createFacts } from "../store/facts.ts";
import { createPolicies, type Policies } from "../store/policies.ts";
import { createRecordBook, type RecordBook } from "../store/records.ts";
import { createRedactor, type Redactor } from "../support/redact/redactor.ts";
import { rememberingClean } from "../support/redact/remember-clean.ts";
import { ok, type Result } from "../support/result.ts";
import type { ReasoningContext } from "../surfaces/capabilities/capability.ts";
import type { Host } from "./host.ts";

export interface Reasoning {
  redact: Redactor;
  policies: Policies;
  book: RecordBook;
  roster: Roster;
  context: ReasoningContext;
  chats: ChatReader;
}

/** The records and the advisors: all that the API, MCP and the command line need. It starts nothing. */
export function assembleReasoning(host: Host, alerts?: Alerts): Result<Reasoning, string[]> {
  const { settings, catalogue, db, shared, clock, log, sources } = host;
  const roster = createRoster({ ...host, alerts });
  if (!roster.ok) return roster;
  const redact = rememberingClean(createRedactor(secretsOf(settings)));
  const policies = createPolicies(settings, createFacts(db));
  const { policyFor } = policies;
  const book = createRecordBook({ db, clock, policyFor, redact, shared, log });
  const archive = createArchive({ book, shared, db, clock });
  const unpriced = unpricedModels({ catalogue, settings, mode: settings.mode });
  const context = {
    archive,
    availability: roster.value.availability,
    policyFor,
    catalogue,
    sources,
    unpricedModels: unpriced,
  };
  return ok({
    redact,
    policies,
    book,
    roster: roster.value,
    context,
    chats: createChatReader({ db, book, policyFor }),
  });
}
