import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { editEnvText, writeEnvFile } from "../../src/cli/setup/env-file.ts";
import { loadCatalogue } from "../../src/runtime/node/catalogue.ts";
import { loadEnvironment, parseEnvFile } from "../../src/runtime/node/environment.ts";
import { packagePath } from "../../src/runtime/node/package-path.ts";
import { settingNames } from "../../src/runtime/node/setting-names.ts";
import { parseSettings } from "../../src/settings/settings.ts";
import { temporaryFolder } from "../support/world.ts";

describe("reading .env", () => {
  it.each([
    ["XIAREN_HOME=ab#cd", "ab#cd"],
    ["XIAREN_HOME=ab#cd # a note", "ab#cd"],
    ["XIAREN_HOME=ab # a note", "ab"],
    [String.raw`XIAREN_HOME="C:\new\root"`, String.raw`C:\new\root`],
    ["export XIAREN_HOME＝ab", "ab"],
    ["  XIAREN_HOME = 'a b' \r\n", "a b"],
  ])("%s", (text, value) => expect(parseEnvFile(text).value).toEqual({ XIAREN_HOME: value }));

  it("names a line that would be passed over", () => {
    expect(parseEnvFile("# fine\nPORT 80").error).toEqual([".env line 2: write PORT=value."]);
  });

  it("expands the home folder, as no shell has", () => {
    expect(loadEnvironment({ XIAREN_HOME: "~/bot" }).value.XIAREN_HOME).toBe(`${homedir()}/bot`);
  });
});

describe("editing .env", () => {
  it.each([
    ["", "A=1\n"],
    ["# note\nB=2", "# note\nB=2\nA=1\n"],
    ["B=2\r\nA=\r\nC=3\r\n", "B=2\r\nA=1\r\nC=3\r\n"],
    ["export A=0 # why\nB=2\n", "# export A=0 # why\nexport A=1\nB=2\n"],
    ['A = "1"  # as it is\n', 'A = "1"  # as it is\n'],
    ["A=7\nB=2\nA=8\n", "# A=7\nB=2\n# A=8\nA=1\n"],
    ['B="x\nA=0\ny"\n', 'B="x\nA=0\ny"\nA=1\n'],
    ['A="x\r\ny"\r\n', '# A="x\r\n# y"\r\nA=1\r\n'],
    ["AA=0\n# A=0\n", "AA=0\n# A=0\nA=1\n"],
  ])("%j", (before, after) => expect(editEnvText(before, { A: "1" }).value).toBe(after));

  it("gives back any value that it accepts, and refuses only those with every kind of quote", () => {
    const unit = fc.constantFrom(..."an #$\\'\"`=虾");
    const property = fc.property(fc.string({ unit, minLength: 1 }), (inner) => {
      const XIAREN_HOME = `/${inner}/x`;
      const edited = editEnvText("B='2'\nXIAREN_HOME=old\nC=\"3\"\n", { XIAREN_HOME });
      if (edited.ok) expect(parseEnvFile(edited.value).value).toEqual({ B: "2", XIAREN_HOME, C: "3" });
      else expect(inner).toMatch(/(?=.*')(?=.*`)/);
    });
    fc.assert(property, { seed: 6, numRuns: 1000 });
  });

  it.each(["utf8", "utf16le"])("keeps the text, mark and line ends of a %s file behind a link", (encoding) => {
    const folder = temporaryFolder();
    const [real, link] = [join(folder, "real"), join(folder, ".env")];
    writeFileSync(real, "\ufeff# 注释\r\nB=2\r\n", { encoding, mode: 0o644 });
    symlinkSync(real, link);
    expect(writeEnvFile(link, { A: "a b" }).ok).toBe(true);
    expect(readFileSync(real, "utf8")).toBe("\ufeff# 注释\r\nB=2\r\nA='a b'\r\n");
    expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o600]);
    expect(readdirSync(folder).sort()).toEqual([".env", "real"]);
  });
});

describe("the lists of settings", () => {
  const real = settingNames(loadCatalogue("no-such-folder").value).sort();
  const example = readFileSync(packagePath(".env.example"), "utf8");
  const shown = parseEnvFile(example.replace(/^# (?=\w+=)/gm, "")).value;

  it("has exactly the real ones in the manual", () => {
    const [, tables] = readFileSync(packagePath("docs/setup.md"), "utf8").split("## Settings");
    const firstCells = tables.match(/^\|[^|]*/gm).join();
    expect(firstCells.match(/(?<=`)[A-Z_]+(?=`)/g).sort()).toEqual(real);
  });

  it("has exactly the real ones in .env.example, with their defaults", () => {
    expect(Object.keys(shown).sort()).toEqual(real);
    expect({ ...parseSettings(shown).value, environment: {} }).toEqual(parseSettings({}).value);
  });
});
