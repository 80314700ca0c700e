import type { Marker } from "./markers.ts";
import {
  type ConsultationState,
  type Effect,
  type Ending,
  FRESH_TRY,
  questionIdOf,
  type Timing,
  type Transition,
} from "./state.ts";

export const move = (state: ConsultationState, ...effects: Effect[]): Transition => ({ state, markers: [], effects });

export const marked = (markers: Marker[], next: Transition): Transition => ({
  ...next,
  markers: [...markers, ...next.markers],
});

/** Steps 1 to 4 show their markers for the first question alone; a follow-up has its own line. */
export const firstOnly = (state: ConsultationState, marker: Marker): Marker[] => (state.exchange === 0 ? [marker] : []);

export const send = (state: ConsultationState, timing: Timing): Transition =>
  move(
    { ...state, ...FRESH_TRY, step: "send" },
    { type: "send", questionId: questionIdOf(state), withinMs: timing.sendMs },
  );

export const end = (state: ConsultationState, ending: Ending): Transition =>
  move({ ...state, step: "ended", heard: undefined, ending }, { type: "drop_exchange" });

export const pause = (state: ConsultationState, ms: number): Transition =>
  move({ ...state, step: "pause" }, { type: "drop_exchange" }, { type: "wait", ms });

export const retryOrEnd = (state: ConsultationState, ending: Ending, timing: Timing): Transition =>
  state.retries < timing.retries ? pause({ ...state, retries: state.retries + 1 }, timing.retryMs) : end(state, ending);
