import { expect, it } from "vitest";
import { LocalFeishu } from "../../src/sandbox/feishu/local-feishu.ts";
import { VirtualClock } from "../support/clock.ts";
import { feishuApi } from "./feishu-api.ts";

const NODES = "wiki/v2/spaces/7/nodes";
const CONTENT = "docs/v1/content?doc_type=docx&content_type=markdown&doc_token=";

function setUp() {
  const feishu = new LocalFeishu({ clock: new VirtualClock() });
  feishu.wiki.addSpace({ id: "7", name: "手册", members: [] });
  feishu.wiki.write({ token: "closed", space: "7", closedToBot: true });
  feishu.wiki.write({ token: "open", space: "7" });
  feishu.wiki.write({ token: "sheet", space: "7", type: "sheet" });
  return (path: string) => feishuApi(feishu).call("GET", path);
}

it.each([
  [`${NODES}?page_size=51`, 131002],
  [`${NODES}?parent_node_token=closed`, 131006],
  ["wiki/v2/spaces/8/nodes", 131005],
  [`${CONTENT}open`, 2889914],
  [`${CONTENT}dclosed`, 2889902],
  [`${CONTENT}dsheet`, 2889904],
])("refuses %s", async (path, code) => {
  expect((await setUp()(path)).code).toBe(code);
});

it("gives an empty stretch with more to follow", async () => {
  expect((await setUp()(`${NODES}?page_size=1`)).data).toEqual({ items: [], has_more: true, page_token: "1" });
});

it("refuses a sixth export in a second", async () => {
  const get = setUp();
  const codes = [];
  for (let call = 0; call < 6; call++) codes.push((await get(`${CONTENT}dopen`)).code);
  expect(codes).toEqual([0, 0, 0, 0, 0, 99991400]);
});
