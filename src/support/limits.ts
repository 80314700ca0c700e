import { MINUTE } from "./clock.ts";

const KIB = 1024;
const MIB = 1024 * KIB;

export const LIMITS = {
  webhookBodyBytes: MIB,
  apiBodyBytes: 256 * KIB,
  jsonDepth: 64,
  attachmentBytes: 20 * MIB,
  answerBytes: MIB,
  messagesPerMinute: 20,
  consultingPerChat: 3,
  waitingPerChat: 20,
  consultingInAll: 2000,
  draftMs: 3 * MINUTE,
  exchangeMs: 10 * MINUTE,
  taskMs: 20 * MINUTE,
  budgetWaitMs: 5 * MINUTE,
  modelCallsPerLoop: 8,
  notesPerChat: 100,
  noteCharactersPerChat: 8000,
  schedulesPerChat: 20,
  scheduleGapMs: 10 * MINUTE,
  scheduleYears: 5,
  scheduleFailures: 3,
  instructionCharacters: 2000,
  knowledgeSourcesPerChat: 20,
  knowledgePagesPerChat: 5000,
  knowledgePagesListed: 10_000,
  knowledgePageCharacters: 100_000,
  messagesRead: 500,
  furtherRounds: 2,
  triesPerEffect: 3,
} as const;
