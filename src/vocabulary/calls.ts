import { type Failure, type FailureKind, SETUP_FAILURE_KINDS } from "./exchanges.ts";

/** What the bot calls a service for. */
export type Role = "advisor" | "assistant" | "second_model" | "search";

/** A service in one role. The name is an advisor's or a search provider's id, or `provider/model`. */
export interface Callee {
  role: Role;
  name: string;
}

export const findCallee = <One extends Callee>(among: readonly One[], { role, name }: Callee): One | undefined =>
  among.find((one) => one.role === role && one.name === name);

/** Why a call gave nothing to use. The last two are all that a record from the API says of the cause. */
export type FaultKind = Exclude<FailureKind, "cancelled"> | "empty" | "auth_failed" | "error";

/** It lasts until the owner changes a setting or the vendor's account. */
export const isSetupFault = (kind: FaultKind): boolean =>
  kind === "auth_failed" || SETUP_FAILURE_KINDS.some((one) => one === kind);

export interface Fault {
  kind: FaultKind;
  /** What the other side reported, free of secrets. */
  detail: string;
}

/** For a call that nobody stopped, so that only a deadline can have cancelled it. */
export const faultOfFailure = ({ kind, detail }: Failure): Fault =>
  kind === "cancelled" ? { kind: "timeout", detail: "" } : { kind, detail };
