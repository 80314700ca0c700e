import type { Wording } from "../../support/language.ts";

const en = {
  sharedObjectSilent: (reason: string) => `The shared object did not answer: ${reason}`,
};

const zh: typeof en = {
  sharedObjectSilent: (reason) => `共享对象没有应答：${reason}`,
};

export const WORKERS_WORDING: Wording<typeof en> = { en, zh };
