import { sleep } from "../../../support/clock.ts";
import { WORDS_WAIT_MS } from "../../actions/join.ts";
import type { PhaseWork } from "../../task/phase-work.ts";

/** Ends when a message has joined the task, or the time is up. The phase then begins again, from what is stored. */
export async function awaitWords(work: PhaseWork, until: number): Promise<void> {
  const { clock, live, tasks } = work.services;
  const { id, chat } = work.task;
  const joined = new AbortController();
  live.awaitingWords.set(id, () => joined.abort());
  // After a restart the words may still be in the inbox, or be delivered only now.
  const ms = work.conditions.retry ? WORDS_WAIT_MS : Math.min(WORDS_WAIT_MS, until - clock.now());
  const isUp = await sleep(clock, Math.max(0, ms), AbortSignal.any([work.signal, joined.signal]));
  live.awaitingWords.delete(id);
  work.commit(() => {
    work.task = tasks.get({ chat }, id) ?? work.task;
    if (isUp && work.state.awaitsWordsUntil === until) work.patch({ awaitsWordsUntil: undefined });
    work.progressed();
  });
}
