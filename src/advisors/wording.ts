import type { Wording } from "../support/language.ts";

const en = {
  offUntilEnabled: (id: string) => `Off until ${id} is added to XIAREN_ENABLE.`,
  disabled: "XIAREN_DISABLE leaves it out.",
  notSet: (names: string[]) => `Not set: ${names.join(", ")}.`,
  unknownTransport: (transport: string) =>
    `The catalogue cannot use the transport ${transport}; make it api, web or cli.`,
  notHosted: (transport: string) =>
    `This runtime cannot host ${transport} advisors; a peer can, linked through XIAREN_PEERS.`,
  noCommand: (id: string) => `Not set: advisors[${id}].command.`,
  noExecutable: (executable: string) => `${executable} was not found; install it, and add its folder to PATH.`,
  peer: {
    noHandshake: "No handshake has been made yet.",
    noAdvisor: "It has no advisor available now, or has spent its budget for the day.",
    badToken: "It refused the token; the one in XIAREN_PEERS must be its XIAREN_PEER_TOKEN.",
    handshakeFailed: (detail: string) =>
      `The handshake failed (${detail}); check that it runs, and its address in XIAREN_PEERS.`,
  },
};

const zh: typeof en = {
  offUntilEnabled: (id) => `默认关闭；把 ${id} 加入 XIAREN_ENABLE 即可启用。`,
  disabled: "已在 XIAREN_DISABLE 中停用。",
  notSet: (names) => `未设置 ${names.join("、")}。`,
  unknownTransport: (transport) => `目录里不能使用传输方式 ${transport}；请改为 api、web 或 cli。`,
  notHosted: (transport) =>
    `当前运行环境无法承载 ${transport} 顾问；可以在一台电脑上运行另一个实例，再用 XIAREN_PEERS 连接。`,
  noCommand: (id) => `目录里缺少 advisors[${id}].command。`,
  noExecutable: (executable) => `找不到 ${executable}；请安装它，并把它所在的目录加入 PATH。`,
  peer: {
    noHandshake: "还没有握手。",
    noAdvisor: "对方现在没有可用的顾问，或当天的预算已用完。",
    badToken: "对方拒绝了令牌；XIAREN_PEERS 里的令牌须与对方的 XIAREN_PEER_TOKEN 一致。",
    handshakeFailed: (detail) => `握手失败（${detail}）；请确认对方在运行，且 XIAREN_PEERS 里的地址正确。`,
  },
};

export const ADVISOR_WORDING: Wording<typeof en> = { en, zh };
