import { and, eq, getTableColumns, gte, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { Spend } from "../models/model.ts";
import type { Database, Scope } from "./database.ts";
import { given, prepared, preparedInsert } from "./prepared.ts";
import { dailySpend, spend } from "./schema/shared.ts";

/** A call made for a peer or by `doctor` has no chat, user or task. */
export interface SpendEntry extends Spend {
  chat?: string;
  user?: string;
  task?: string;
  purpose: string;
}

export interface Usage {
  calls: number;
  /** Calls to a model that has no price, which `yuan` therefore leaves out. */
  unpricedCalls: number;
  /** Calls whose tokens and yuan are estimates, as the vendor reported none. */
  estimatedCalls: number;
  inputTokens: number;
  outputTokens: number;
  yuan: number;
}

export interface ModelUsage extends Usage {
  provider: string;
  model: string;
}

export interface DailyUsage extends ModelUsage {
  day: string;
}

/** Today's spend, in yuan. */
export interface Outlay {
  spent: number;
  /** Set aside for calls under way. */
  held: number;
  /** One amount for each person, and not whose it is. */
  people: number[];
}

export const EVERYONE = "all";

export const plusInserted = (column: SQLiteColumn): SQL => sql`${column} + excluded.${sql.identifier(column.name)}`;

const usageOf = ({ inputTokens, outputTokens, yuan, estimated }: Spend): Usage => ({
  calls: 1,
  unpricedCalls: yuan === undefined ? 1 : 0,
  estimatedCalls: estimated ? 1 : 0,
  inputTokens,
  outputTokens,
  yuan: yuan ?? 0,
});

export const usageBy = <Sum>(total: (field: keyof Usage) => Sum): Record<keyof Usage, Sum> => ({
  calls: total("calls"),
  unpricedCalls: total("unpricedCalls"),
  estimatedCalls: total("estimatedCalls"),
  inputTokens: total("inputTokens"),
  outputTokens: total("outputTokens"),
  yuan: total("yuan"),
});

const insertCall = preparedInsert(spend, (db, call) => db.insert(spend).values(call));

const addToDay = preparedInsert(dailySpend, (db, usage) =>
  db
    .insert(dailySpend)
    .values(usage)
    .onConflictDoUpdate({
      target: [dailySpend.account, dailySpend.day, dailySpend.provider, dailySpend.model],
      set: {
        calls: plusInserted(dailySpend.calls),
        unpricedCalls: plusInserted(dailySpend.unpricedCalls),
        estimatedCalls: plusInserted(dailySpend.estimatedCalls),
        inputTokens: plusInserted(dailySpend.inputTokens),
        outputTokens: plusInserted(dailySpend.outputTokens),
        yuan: plusInserted(dailySpend.yuan),
      },
    }),
);

const totalOfDay = prepared((db) =>
  db
    .select({ yuan: sql<number>`total(${dailySpend.yuan})` })
    .from(dailySpend)
    .where(and(eq(dailySpend.account, given("account")), eq(dailySpend.day, given("day")))),
);

export function addSpend(db: Database, entry: SpendEntry, at: number, day: string): void {
  const { chat, user, provider, model } = entry;
  insertCall(db, { ...entry, at });
  const accounts = [EVERYONE, ...(chat ? [`chat:${chat}`] : []), ...(user ? [`user:${user}`] : [])];
  for (const account of accounts) addToDay(db, { account, day, provider, model, ...usageOf(entry) });
}

export function spentOn(db: Database, day: string, user: string): { total: number; user: number } {
  const yuanOf = (account: string): number => totalOfDay(db).get({ account, day })?.yuan ?? 0;
  return { total: yuanOf(EVERYONE), user: yuanOf(`user:${user}`) };
}

/** What each person who asked on that day has spent. */
export const spentByPeopleOn = (db: Database, day: string): number[] =>
  db
    .select({ yuan: sql<number>`total(${dailySpend.yuan})` })
    .from(dailySpend)
    // The pluses keep SQLite from reading every day's rows through the primary key.
    .where(and(eq(dailySpend.day, day), sql`+${dailySpend.account} like 'user:%'`))
    .groupBy(sql`+${dailySpend.account}`)
    .all()
    .map(({ yuan }) => yuan);

export function usageSince(db: Database, scope: Scope, day: string): DailyUsage[] {
  const { account, ...columns } = getTableColumns(dailySpend);
  return db
    .select(columns)
    .from(dailySpend)
    .where(and(eq(account, scope === "operator" ? EVERYONE : `chat:${scope.chat}`), gte(columns.day, day)))
    .orderBy(columns.day, columns.provider, columns.model)
    .all();
}

export const sumOf = (usages: readonly Usage[]): Usage =>
  usageBy((field) => usages.reduce((sum, usage) => sum + usage[field], 0));

export const usageOfTask = (db: Database, task: string): Usage =>
  sumOf(
    db
      .select()
      .from(spend)
      .where(eq(spend.task, task))
      .all()
      .map((row) => usageOf({ ...row, yuan: row.yuan ?? undefined })),
  );
