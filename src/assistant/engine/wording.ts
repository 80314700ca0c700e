import type { Wording } from "../../support/language.ts";
import { LIMITS } from "../../support/limits.ts";

const en = {
  chatIsFull: `This chat already has ${LIMITS.consultingPerChat} consultations running and ${LIMITS.waitingPerChat} waiting, so nobody was asked. Try /ask later.`,
  botIsFull: `The limit of ${LIMITS.consultingInAll} consultations at once is reached, so nobody was asked. Try /ask later.`,
};

const zh: typeof en = {
  chatIsFull: `这个会话里已有 ${LIMITS.consultingPerChat} 个问题在请教、${LIMITS.waitingPerChat} 个在排队，这次先不请教。稍后可以用 /ask 再试。`,
  botIsFull: `同时请教的问题已达 ${LIMITS.consultingInAll} 个的上限，这次先不请教。稍后可以用 /ask 再试。`,
};

export const ENGINE_WORDING: Wording<typeof en> = { en, zh };
