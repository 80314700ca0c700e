import { defineConfig } from "vitest/config";

/**
 * A test is slow if it needs a browser, workerd, packing, the built program in dist/ or real kills, or if it is the
 * simulation. List it here. Every other test is quick, and `npm run test:quick` runs it.
 */
const SLOW = [
  // A browser
  "test/advisors/web/{contract,driver,login,sites}.test.ts",
  "test/e2e/hand-off.test.ts",
  "test/sandbox/{examples,page}.test.ts",
  "test/surfaces/cockpit/*browser.test.ts",
  // workerd
  "test/runtimes/{runtimes,schedules,storage}.test.ts",
  "test/tools/workerd.test.ts",
  // The built or packed program
  "test/runtime/{doctor,doctor-abilities,operation,package,setup}.test.ts",
  "test/sandbox/built.test.ts",
  "test/surfaces/{agreement,api-page}.test.ts",
  "test/surfaces/cli/commands.test.ts",
  // Real kills, and the simulation
  "test/advisors/cli.test.ts",
  "test/tools/jobs.test.ts",
  "test/simulation/*.test.ts",
];

/** These go to and past each limit, and have to do so in a small heap. */
const AT_THE_LIMITS = [
  "test/e2e/limits.test.ts",
  "test/feishu/platform.test.ts",
  "test/feishu/webhook.test.ts",
  "test/surfaces/http/api.test.ts",
];

const patience = { testTimeout: 60_000, hookTimeout: 60_000 };

// Loading the bot takes longer than most files' tests do, so quick files share a process and its modules.
// A quick test must therefore undo whatever it changes in a module or a global.
const quick = {
  ...patience,
  isolate: false,
  unstubEnvs: true,
  restoreMocks: true,
  setupFiles: ["test/support/hide-dist.ts"],
};

export default defineConfig({
  test: {
    projects: [
      { test: { ...quick, name: "quick", include: ["test/**/*.test.ts"], exclude: [...SLOW, ...AT_THE_LIMITS] } },
      { test: { ...quick, name: "quick-limits", include: AT_THE_LIMITS, execArgv: ["--max-old-space-size=256"] } },
      { test: { ...patience, name: "slow", include: SLOW } },
    ],
  },
});
