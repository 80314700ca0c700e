import type { Destination } from "../../chat/outbox.ts";
import type { Evidence } from "../../reasoning/records.ts";
import type { TaskRequest } from "../../store/task-state.ts";
import type { Task } from "../../store/tasks.ts";

/** What set a task off. */
export interface Origin {
  kind: "message" | NonNullable<TaskRequest["originKind"]>;
  id: string;
}

/** How a task's row holds the two. The usual case, a reply to the message that asked, stores nothing extra. */
export function routeOf(
  origin: Origin,
  destination: Destination | "nobody",
): Pick<TaskRequest, "originKind" | "destination"> {
  if (origin.kind !== "message") return { originKind: origin.kind, destination };
  const isReply = destination !== "nobody" && "replyTo" in destination && destination.replyTo === origin.id;
  return isReply && !destination.threadRoot ? {} : { destination };
}

/** Undefined when nobody reads the answer. */
export function destinationOf({ originId, request }: Task): Destination | undefined {
  const { destination = { replyTo: originId } } = request;
  return destination === "nobody" ? undefined : destination;
}

export const citeOrigin = ({ originId: reference, request: { originKind } }: Task): Evidence =>
  originKind ? { kind: "runtime", reference, note: originKind } : { kind: "message", reference };
