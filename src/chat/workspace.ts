import type { Result } from "../support/result.ts";
import type { PlatformFailure } from "./platform.ts";

export interface WriteFailure extends PlatformFailure {
  /** No clear answer came, so the call may have taken effect. */
  uncertain: boolean;
}

type Reply<Value> = Promise<Result<Value, WriteFailure>>;

/** As much of a document as one call can add. */
export interface DocumentPart {
  /** The ids of the blocks at the top level. */
  top: string[];
  blocks: object[];
}

/** What had to be changed to fit the platform, counted. */
export interface Adjustments {
  pictures: number;
  splitTables: number;
  flattened: number;
}

export interface WorkItem {
  summary: string;
  description?: string;
  /** A whole day is given by its midnight in UTC. */
  due?: { at: number; allDay: boolean };
  assignees: string[];
  followers: string[];
}

/** The platform's documents and tasks. A call that is repeated soon with the same `token` takes effect once. */
export interface Workspace {
  /** Changes nothing. The same Markdown is cut at the same places. */
  convert(markdown: string, signal: AbortSignal): Reply<{ parts: DocumentPart[]; adjusted: Adjustments }>;
  /** It is empty, and only the app can open it. */
  createDocument(title: string, signal: AbortSignal): Reply<{ id: string; url: string }>;
  /** A user may then manage it, and a chat edit it. Repeating it does no harm. */
  share(document: string, member: { user: string } | { chat: string }, signal: AbortSignal): Reply<unknown>;
  append(document: string, part: DocumentPart, token: string, signal: AbortSignal): Reply<unknown>;
  /** How many blocks it has at the top level. */
  lengthOf(document: string, signal: AbortSignal): Reply<number>;
  createWorkItem(item: WorkItem, token: string, signal: AbortSignal): Reply<{ url?: string }>;
}
