import { expect, test } from "vitest";
import { gist } from "../../src/support/text.ts";

test.each([
  ["## 步骤\n\n> **先 `备份`**，*再*执行\n\n---\n- 一\n* 二\n1. 三", "步骤 先 备份，再执行 • 一 • 二 1. 三"],
  ["| 表 | 行数 |\n|:--|---:|\n| orders | 1200 |", "表 / 行数; orders / 1200;"],
  ["| a | b |\n|-|-|\n| 1 | 2 |", "a / b; 1 / 2;"],
  ["看[文档](https://docs.example/a)，3~~5 天或 7~~9 天", "看文档 (https://docs.example/a)，3~~5 天或 7~~9 天"],
  ["```sh\n# 注释\n- ls **/*.ts **/*.js | wc\n```\n**好了**", "# 注释 - ls **/*.ts **/*.js | wc 好了"],
  ["2 * 3 * 4, a*b*c, __init__, `**kwargs, **more`, f[0](x)", "2 * 3 * 4, a*b*c, __init__, **kwargs, **more, f[0](x)"],
  ["---", "---"],
])("the gist of %j is its words", (markdown, plain) => {
  expect(gist(markdown, 200)).toBe(plain);
});
