import type { Wording } from "../../support/language.ts";
import type { FaultKind, Role } from "../../vocabulary/calls.ts";

/** The names of a callee's settings, and its model. */
export interface Setup {
  model: string;
  key: string;
  address: string;
  chosenBy: string;
}

type Remedies = Record<Exclude<FaultKind, "needs_human">, (setup: Setup) => string>;

const passes = (): string => "This usually passes. If it goes on, look at the vendor's status page.";
const otherModel = ({ chosenBy }: Setup): string => `If it goes on, set ${chosenBy} to another model and restart.`;
const reach = ({ address }: Setup): string => `Check ${address}, and that the bot's network or proxy reaches it.`;

const en = {
  ownModels: "The assistant and search",
  roles: { assistant: "Assistant", second_model: "Second model", search: "Search" } satisfies Record<
    Exclude<Role, "advisor">,
    string
  >,
  standBy: (role: string): string => `${role}, stand-by`,
  ready: "ready",
  off: "off",
  notSetUp: "not set up",
  openTask: "Open the task",
  remedy: "What to do: ",
  remedies: {
    bad_key: ({ key, address }) => `Set ${key} to a valid key for the region of ${address}, and restart.`,
    arrears: ({ key }) => `Top up the account of ${key}, or raise its cap.`,
    unknown_model: ({ model, chosenBy, address }) =>
      `Enable ${model} at the vendor, or set ${chosenBy} to a current model and restart. A wrong ${address} looks the same.`,
    auth_failed: () => "Run xiaren doctor, which tells which of the three it is.",
    bad_request: ({ chosenBy, address }) =>
      `The vendor's words say what it refused. If every request is refused, check ${chosenBy} and ${address}.`,
    rate_limited: ({ key }) => `Wait. If it happens often, raise the rate limit of ${key} at the vendor.`,
    empty: otherModel,
    incomplete: otherModel,
    looping: otherModel,
    too_large: ({ chosenBy }) => `Ask with less material, or set ${chosenBy} to a model with a longer context.`,
    filtered: () => "Nothing, unless ordinary questions are blocked too: then use another vendor.",
    unreachable: reach,
    unavailable: reach,
    timeout: (setup) => `It may be busy. ${reach(setup)}`,
    overloaded: passes,
    error: passes,
  } satisfies Remedies as Remedies,
  searchRemedy: ({ address }: Setup): string => `Check ${address}, or name another provider in XIAREN_SEARCH.`,
  logIn: (id: string): string => `Run xiaren login ${id}.`,
  lookAtSite: (id: string): string =>
    `Look at the site with xiaren login ${id}. If it has changed, mend its entry in the catalogue.`,
  runByHand: "Run the tool by hand as the bot's user, and log in to it if it asks.",
  checkPeer: "Check XIAREN_PEERS, and run xiaren doctor on the peer.",
  runDoctor: "Run xiaren doctor.",
};

const passesZh = (): string => "通常会自行恢复；如果一直这样，请查看服务商的状态页。";
const otherModelZh = ({ chosenBy }: Setup): string => `如果一直这样，请把 ${chosenBy} 改成别的模型后重启。`;
const reachZh = ({ address }: Setup): string => `检查 ${address}，并确认机器人所在的网络或代理连得上它。`;

const zh: typeof en = {
  ownModels: "助手与搜索",
  roles: { assistant: "助手", second_model: "第二模型", search: "搜索" },
  standBy: (role) => `${role}（备用）`,
  ready: "就绪",
  off: "已关闭",
  notSetUp: "未配置",
  openTask: "查看任务",
  remedy: "怎么办：",
  remedies: {
    bad_key: ({ key, address }) => `把 ${key} 换成有效的密钥，确认它与 ${address} 属于同一地域，然后重启。`,
    arrears: ({ key }) => `给 ${key} 所属的账户充值，或调高限额。`,
    unknown_model: ({ model, chosenBy, address }) =>
      `在服务商处开通 ${model}，或把 ${chosenBy} 改成可用的模型后重启。${address} 写错也会这样。`,
    auth_failed: () => "运行 xiaren doctor，它会指出是哪一项。",
    bad_request: ({ chosenBy, address }) =>
      `服务商的原话说明了它不接受什么。如果每个请求都被拒绝，请检查 ${chosenBy} 和 ${address}。`,
    rate_limited: ({ key }) => `稍等即可。如果经常出现，请在服务商处调高 ${key} 的限流额度。`,
    empty: otherModelZh,
    incomplete: otherModelZh,
    looping: otherModelZh,
    too_large: ({ chosenBy }) => `提问时少带些材料，或把 ${chosenBy} 改成上下文更长的模型。`,
    filtered: () => "一般不用处理；如果普通问题也被拦，请换一家服务商。",
    unreachable: reachZh,
    unavailable: reachZh,
    timeout: (setup) => `它可能正忙。${reachZh(setup)}`,
    overloaded: passesZh,
    error: passesZh,
  },
  searchRemedy: ({ address }) => `检查 ${address}，或用 XIAREN_SEARCH 换一家。`,
  logIn: (id) => `运行 xiaren login ${id}。`,
  lookAtSite: (id) => `用 xiaren login ${id} 看看网站；如果改版了，请修改目录里它的条目。`,
  runByHand: "用运行机器人的账号手动运行这个工具，需要登录就登录。",
  checkPeer: "检查 XIAREN_PEERS，并在对方实例上运行 xiaren doctor。",
  runDoctor: "运行 xiaren doctor。",
};

export const HEALTH_WORDING: Wording<typeof en> = { en, zh };
