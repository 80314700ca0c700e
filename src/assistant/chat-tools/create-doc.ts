import { z } from "zod";
import type { DocumentPart, Workspace } from "../../chat/workspace.ts";
import type { Made } from "../../store/task-state.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { excerpt, gist } from "../../support/text.ts";
import { badArguments, defineTool, needsSetup, type ToolResult } from "../../tools/define-tool.ts";
import type { Tool } from "../../tools/tool.ts";
import { withSourcesSpelledOut } from "../context/sources.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { hasLapsed, heldBack, madeBy, newCall, notMade, store, unknownOutcome } from "./made.ts";
import { MADE_WORDING } from "./made-wording.ts";
import { onlyIfAsked } from "./only-if-asked.ts";

const ASKED = { action: "make a Feishu/Lark document (a cloud doc)", most: 3 };

const input = z.object({ title: z.string().trim().min(1).max(800), markdown: z.string().trim().min(1).max(500_000) });
type Input = z.infer<typeof input>;

const resultOf = ({ url, details }: Made): ToolResult =>
  ok(
    [`Made and shared: ${url}`, details, "The card shows the link. Do not repeat the text."].filter(Boolean).join("\n"),
  );

/** One of the two is enough for the asker to open it. The failure is why neither could be given access. */
async function share(work: PhaseWork, workspace: Workspace, id: string): Promise<Result<void, string>> {
  const { asker: user, chat, request } = work.task;
  const withUser = await workspace.share(id, { user }, work.signal);
  const isAlone = request.direct || (!withUser.ok && withUser.error.kind === "setup");
  const withChat = isAlone ? withUser : await workspace.share(id, { chat }, work.signal);
  const failed = withUser.ok ? withChat : withUser;
  if (failed.ok) return ok(undefined);
  const why = work.say(failed.error.explanation);
  if (!withUser.ok && !withChat.ok) return fail(why);
  work.commit(() => work.warn(work.say(MADE_WORDING).notSharedWith(withUser.ok ? "chat" : "user", why)));
  return ok(undefined);
}

async function fill(
  work: PhaseWork,
  workspace: Workspace,
  id: string,
  from: Made,
  parts: DocumentPart[],
): Promise<ToolResult> {
  let made = from;
  // Whether the part that was on its way at a crash arrived, once its token may have been forgotten.
  if (made.call && hasLapsed(work, made.call)) {
    const written = (made.written ?? 0) + 1;
    const length = await workspace.lengthOf(id, work.signal);
    const hasArrived = length.ok && length.value >= parts.slice(0, written).flatMap(({ top }) => top).length;
    if (hasArrived) made = { ...made, written, call: undefined };
  }
  for (const part of parts.slice(made.written)) {
    const { written = 0, call = newCall(work) } = made;
    if (!made.call) store(work, { ...made, call });
    const added = await workspace.append(id, part, call.token, work.signal);
    // No advisor could help with this, and another try would make a second document.
    if (!added.ok)
      return needsSetup(
        work.say(MADE_WORDING).partly(made.title, written, parts.length, work.say(added.error.explanation)),
      );
    made = { ...made, written: written + 1, call: undefined };
  }
  return resultOf(store(work, { ...made, done: true }));
}

/** Converting comes first, as it changes nothing; sharing comes before the text, so that a half can be opened. */
async function write(
  work: PhaseWork,
  workspace: Workspace,
  run: string,
  { title, markdown }: Input,
): Promise<ToolResult> {
  const say = work.say(MADE_WORDING);
  const begun = madeBy(work, run);
  let made: Made = begun ?? { run, kind: "document", title: excerpt(title, 100) };
  if (made.done) return resultOf(made);
  // Feishu takes no token for making a document.
  if (begun && !begun.id) return unknownOutcome(say.maybeEmpty(made.title));
  const converted = await workspace.convert(withSourcesSpelledOut(work, markdown), work.signal);
  if (!converted.ok && !begun) return notMade(work, made, converted.error);
  if (!converted.ok)
    return needsSetup(
      say.partly(made.title, made.written ?? 0, made.parts ?? 0, work.say(converted.error.explanation)),
    );
  const { parts, adjusted } = converted.value;
  if (parts.length === 0) return badArguments("The Markdown holds nothing that a document can show.");

  let { id } = made;
  if (!id) {
    store(work, made);
    const created = await workspace.createDocument(title.replace(/\s+/g, " "), work.signal);
    if (!created.ok && !created.error.uncertain) return notMade(work, made, created.error);
    if (!created.ok) return unknownOutcome(`${say.maybeEmpty(made.title)} ${work.say(created.error.explanation)}`);
    id = created.value.id;
    const details = say.adjusted(adjusted).join(" · ") || undefined;
    made = store(work, { ...made, ...created.value, details, parts: parts.length });
  }
  if (made.written === undefined) {
    const shared = await share(work, workspace, id);
    if (!shared.ok) return needsSetup(say.unshared(made.title, shared.error));
    made = { ...made, written: 0 };
  }
  return fill(work, workspace, id, made, parts);
}

async function refusalOf(work: PhaseWork, run: string, { title, markdown }: Input): Promise<ToolResult | undefined> {
  const say = work.say(MADE_WORDING);
  const short = excerpt(title, 100);
  const same = work.state.made?.find((one) => one.kind === "document" && one.done && one.title === short);
  if (same) return resultOf(same);
  const proposal = {
    title: say.proposal("document", short),
    details: say.opening(markdown.length, gist(markdown, 300)),
  };
  return heldBack(work, "document", short) ?? onlyIfAsked(work, run, { ...ASKED, ...proposal });
}

export const CREATE_DOC = {
  name: "create_doc",
  description: "Makes a Feishu document and shares it with this chat. Only when the user asks for a document.",
  effect: "delivers",
  resumes: true,
  input,
} as const;

export const createDoc = (work: PhaseWork, workspace: Workspace): Tool =>
  defineTool({
    ...CREATE_DOC,
    async run(asked, { run }) {
      const refusal = madeBy(work, run) ? undefined : await refusalOf(work, run, asked);
      return refusal ?? write(work, workspace, run, asked);
    },
  });
