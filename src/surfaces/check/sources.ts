export interface SourceFile {
  /** From the repository's root, with forward slashes. */
  path: string;
  text: string;
}

/** What one check found wrong, and where: `src/a.ts:12`, a record's id or `catalogue`. */
export interface Defect {
  where: string;
  message: string;
}

/** All of src/ but advisors, models and sandbox, whose transports and stand-ins have to name vendors. */
export const isIndependentSource = (path: string): boolean =>
  /^src\/(?!(advisors|models|sandbox)\/).*\.[cm]?[jt]sx?$/.test(path);

export const isAutomation = (path: string): boolean =>
  /^(\.ci\/|\.github\/(workflows|actions)\/|\.circleci\/|scripts\/|(package\.json|\.gitlab-ci\.yml|Makefile)$)/.test(
    path,
  );

export const isDocument = (path: string): boolean => /^((docs|\.ai\/rules|\.github)\/.*|[^/]*)\.mdx?$/i.test(path);

export const declaresAdvisorsOptional = (files: readonly SourceFile[]): boolean =>
  files.some(({ path }) => path === ".ai/rules/advisors-are-optional.md");

export const linesOf = ({ path, text }: SourceFile): { where: string; line: string }[] =>
  text.split(/\r\n|[\r\n]/).map((line, index) => ({ where: `${path}:${index + 1}`, line }));
