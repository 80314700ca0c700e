import type { AuditFinding } from "../../reasoning/audit.ts";
import { DEFAULT_TASK, taskOf } from "../../reasoning/ids.ts";
import { recordInputSchema } from "../../reasoning/records.ts";
import { parentOf } from "../../reasoning/rounds.ts";
import { type Archive, FINDINGS_PER_CHECK } from "../../store/archive.ts";
import type { WriteInput } from "../../store/records.ts";
import { type Env, sharedStub } from "./bindings.ts";
import { type Call, remote } from "./calls.ts";
import type { SharedApi } from "./shared-api.ts";

const CHATS_AT_ONCE = 16;

/** The task that the record will be written to. A malformed record may be routed anywhere: every writer refuses it. */
function taskWrittenTo({ task, record }: WriteInput): string {
  const { data } = recordInputSchema.safeParse(record);
  const referred = data && (data.kind === "assessment" ? data.follows : parentOf(data));
  return task ?? taskOf(referred ?? DEFAULT_TASK);
}

/** Finds each task's object through the task index. A task of no chat is in the shared object. */
export function routedArchive(env: Env, sharedApi: SharedApi): Archive {
  const objectOf = (chat?: string | null): { archive(call: Call): Promise<unknown> } =>
    chat ? env.CHATS.getByName(chat) : sharedStub(env);
  const holding = (task: string): Archive =>
    remote(async (call) => objectOf((await sharedApi.task(task))?.chat).archive(call));
  const auditOf = (chat: string | null): Promise<AuditFinding[]> =>
    remote<Archive>((call) => objectOf(chat).archive(call)).audit();

  return {
    write: (input, availability) => holding(taskWrittenTo(input)).write(input, availability),
    ofTask: (task) => holding(task).ofTask(task),
    chain: (id) => holding(taskOf(id)).chain(id),
    latestTask: () => sharedApi.latestTask(),
    tasks: (page) => sharedApi.tasks(page),
    async audit(chat) {
      const chats = chat ? [chat] : [null, ...(await sharedApi.chats())];
      const findings: Record<AuditFinding["check"], AuditFinding[]> = { consultations: [], reviews: [] };
      while (chats.length > 0) {
        const found = await Promise.all(chats.splice(0, CHATS_AT_ONCE).map(auditOf));
        for (const finding of found.flat()) findings[finding.check].push(finding);
      }
      return Object.values(findings).flatMap((ofCheck) => ofCheck.slice(0, FINDINGS_PER_CHECK));
    },
  };
}
