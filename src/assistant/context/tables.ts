// Which tables a task can compute on: those that were read for it, or earlier in its conversation.
import type { FoundTable } from "../../store/tables.ts";
import type { Reading } from "../../store/task-state.ts";
import { DAY } from "../../support/clock.ts";
import type { TaskHandle } from "../task/handle.ts";
import { colleaguesTasks } from "./colleagues.ts";
import { historyBoundary, historyOf } from "./conversation.ts";
import { readingsOf } from "./said.ts";

const OLDER_TASKS = 3;

const hasTables = ({ tables }: Reading): boolean => tables !== undefined;

/** People go on asking about a table after the message that brought it has dropped out of the history. Newest first. */
export function olderTableReadings(handle: TaskHandle, history: TaskHandle[]): Reading[] {
  const { task, services } = handle;
  const after = task.request.historyAfter ?? historyBoundary(services, task.chat, task.conversation);
  const isThread = task.conversation !== task.asker;
  return services.tables
    .readers(task.chat, task.conversation, { after, before: task.seq, limit: OLDER_TASKS + history.length })
    .filter((id) => !history.some((told) => told.task.id === id))
    .slice(0, OLDER_TASKS)
    .flatMap((id) => handle.other(id) ?? [])
    .filter((older) => isThread || task.createdAt - older.task.createdAt < DAY)
    .flatMap(({ state }) => state.readings.filter(hasTables));
}

/** The newest first, so that of two files with one name the later is found. */
export function tablesOf(handle: TaskHandle): FoundTable[] {
  const { task, services } = handle;
  const history = historyOf(handle);
  const readings = [
    ...task.state.readings,
    ...[handle, ...history.toReversed()].flatMap((one) => readingsOf(one.task)),
    ...olderTableReadings(handle, history),
    // Someone may go on from a colleague's question without quoting it.
    ...colleaguesTasks(handle)
      .toReversed()
      .flatMap((one) => readingsOf(one.task)),
  ];
  const ids = new Set(readings.flatMap(({ tables = [] }) => tables));
  return [...ids].flatMap((id) => services.tables.find(task.chat, task.asker, id) ?? []);
}
