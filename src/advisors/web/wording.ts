import type { Wording } from "../../support/language.ts";

const en = {
  browserMisnamed: "XIAREN_BROWSER names no executable file; set it to the path of Chrome or Chromium.",
  browserMissing:
    "No browser was found; install Chrome or Chromium (on Debian: apt-get install chromium), or set XIAREN_BROWSER.",
  siteMissing: (id: string) => `The catalogue's sites have no ${id}; add it.`,
};

const zh: typeof en = {
  browserMisnamed: "XIAREN_BROWSER 不是可执行文件；请填 Chrome 或 Chromium 的路径。",
  browserMissing:
    "没有找到浏览器；请安装 Chrome 或 Chromium（Debian：apt-get install chromium），或设置 XIAREN_BROWSER。",
  siteMissing: (id) => `目录的 sites 里没有 ${id}；请补上。`,
};

export const WEB_ADVISOR_WORDING: Wording<typeof en> = { en, zh };
