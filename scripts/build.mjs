import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { build } from "esbuild";
import { parse } from "yaml";
import { licencesOf } from "./licences.mjs";

// Bundled CommonJS packages expect these.
const banner = `import { createRequire as __createRequire } from "node:module";
const require = __createRequire(import.meta.url);
const __dirname = import.meta.dirname;`;

// zod's messages in some fifty languages would be a fifth of what is compiled at each start, and only English is used.
const englishZod = {
  name: "english-zod",
  setup: (bundler) =>
    bundler.onLoad({ filter: /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

const common = { bundle: true, minify: true, format: "esm", logLevel: "warning", write: false, metafile: true };

const bundles = await Promise.all([
  build({
    ...common,
    entryPoints: { xiaren: "src/cli/launch.ts", "tool-job": "src/tools/node/job.ts" },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    splitting: true,
    platform: "node",
    target: "node20",
    // Node 20 gives each `{ ...one, more }` a hidden class of its own, which slows all the code that reads it.
    supported: { "object-rest-spread": false },
    // The ES module builds let unused parts of the dependencies be left out.
    mainFields: ["module", "main"],
    external: ["better-sqlite3", "playwright-core"],
    banner: { js: banner },
    plugins: [englishZod],
  }),
  build({ ...common, entryPoints: ["src/sandbox/page/client.ts", "src/sandbox/page/style.css"], outdir: "dist/page" }),
]);

const catalogue = readdirSync(".ai/catalogue")
  .filter((name) => name.endsWith(".yaml"))
  .map((name) => readFileSync(join(".ai/catalogue", name), "utf8"))
  .map((text) => [text, JSON.stringify(parse(text, { merge: true }))]);

const files = new Map([
  ...bundles.flatMap(({ outputFiles }) => outputFiles.map(({ path, contents }) => [path, contents])),
  [resolve("dist/page/index.html"), readFileSync("src/sandbox/page/index.html")],
  [resolve("dist/catalogue.json"), JSON.stringify(catalogue)],
  [resolve("dist/THIRD-PARTY-LICENSES.txt"), licencesOf(bundles.map(({ metafile }) => metafile))],
]);

// A program may be running from dist/. Each file appears whole, and the entry points after the chunks that they name.
const isEntry = (path) => Number(dirname(path) === resolve("dist"));
for (const path of [...files.keys()].sort((a, b) => isEntry(a) - isEntry(b))) {
  const partial = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(partial, files.get(path), { mode: path === resolve("dist/xiaren.js") ? 0o755 : 0o644 });
  renameSync(partial, path);
}

// It loads its chunks on first use, so those of earlier builds stay for a day, unless this build is for a package.
const keptSince = process.env.npm_lifecycle_event === "prepare" ? Infinity : Date.now() - 24 * 60 * 60 * 1000;
for (const name of readdirSync("dist", { recursive: true })) {
  const path = resolve("dist", name);
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isFile() && !files.has(path) && found.mtimeMs < keptSince) rmSync(path, { force: true });
}
