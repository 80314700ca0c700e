import type { Wording } from "../../support/language.ts";

const en = { noFeishu: "Feishu cannot be reached during an evaluation." };

const zh: typeof en = { noFeishu: "评测时无法访问飞书。" };

/** What the assistant is told. The command's own output is in English, as every command's is. */
export const EVALUATION_WORDING: Wording<typeof en> = { en, zh };
