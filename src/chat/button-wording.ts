import type { Wording } from "../support/language.ts";

const en = {
  stop: "Stop",
  explain: "See the reasons",
  solved: "Solved",
  unsolved: "Not solved",
  askOthers: "Ask other AIs",
  askAfresh: "Ask afresh",
};

const zh: typeof en = {
  stop: "停止",
  explain: "查看依据",
  solved: "已解决",
  unsolved: "没解决",
  askOthers: "问问其他AI",
  askAfresh: "重新请教",
};

export const BUTTON_WORDING: Wording<typeof en> = { en, zh };
