import { localTime } from "../../support/time-zone.ts";
import { DOCUMENT_SCOPES } from "../../tools/documents/scopes.ts";
import { KNOWLEDGE_SCOPES } from "../../tools/knowledge/scopes.ts";
import { type Finding, finding } from "./finding.ts";

const NEEDED = {
  "im:message:readonly": "any chat",
  "im:message.group_msg": "groups",
  "im:chat.members:read": "the senders' names",
};

/** What the bot can see and remember of a chat, given the findings on its scopes. */
export function checkTeam(scopes: Finding[]): Finding[] {
  const notes = finding("ok", "notes", "On: /remember, /memory and /config need no further scope.");
  const verdictOn = (scope: string): Finding["verdict"] | undefined =>
    scopes.find(({ subject }) => subject === scope)?.verdict;
  if (!Object.keys(NEEDED).every(verdictOn))
    return [finding("skip", "discussion", `Not checked. It needs ${Object.keys(NEEDED).join(", ")}.`), notes];
  const lacking = Object.entries(NEEDED).filter(([scope]) => verdictOn(scope) !== "ok");
  if (lacking.length === 0) return [finding("ok", "discussion", "On: a chat's messages and files can be read."), notes];
  const remedy = lacking.map(([scope, use]) => `${scope} for ${use}`).join(", and ");
  return [finding("warn", "discussion", `It cannot be read in full. Grant ${remedy}.`), notes];
}

/** The time is shown because only a person can tell that the zone, or the machine's clock, is wrong. */
export const checkSchedules = (now: number, zone: string): Finding =>
  finding("ok", "schedules", `On. It is ${localTime(now, zone)} in ${zone}; XIAREN_TIMEZONE sets the zone.`);

export function checkKnowledge(scopes: Finding[]): Finding {
  const needed = [DOCUMENT_SCOPES.content, DOCUMENT_SCOPES.wiki, ...Object.values(KNOWLEDGE_SCOPES)].map(
    ({ scope }) => scope,
  );
  const found = scopes.filter(({ subject }) => needed.includes(subject));
  if (found.length < needed.length) return finding("skip", "knowledge", `Not checked. It needs ${needed.join(", ")}.`);
  const lacking = found.flatMap(({ verdict, subject }) => (verdict === "ok" ? [] : subject));
  if (lacking.length > 0)
    return finding("warn", "knowledge", `Not every source can be read. Grant ${lacking.join(", ")}.`);
  return finding("ok", "knowledge", "On: an owner attaches a wiki or a document with /knowledge add LINK.");
}
