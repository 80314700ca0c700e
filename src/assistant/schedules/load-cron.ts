export type CronRules = typeof import("./cron.ts");

let loading: Promise<CronRules> | undefined;

export function loadCron(): Promise<CronRules> {
  loading ??= import("./cron.ts").catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
