import type { Wording } from "../support/language.ts";
import type { FailureKind, SetupFailureKind } from "../vocabulary/exchanges.ts";

/** `key`, `address` and `chosenBy` are the names of settings, never their values. */
interface Incident {
  key: string;
  address: string;
  chosenBy: string;
  model: string;
  detail: string;
}

const en = {
  reasons: {
    unreachable: "the model service could not be reached",
    overloaded: "the model service is busy or failing",
    bad_key: "the key or login was refused, which an administrator must fix",
    arrears: "the account is out of credit or quota",
    unknown_model: "the model is unknown, retired or not enabled",
    rate_limited: "the rate limit was reached",
    filtered: "the service's content filter blocked it",
    bad_request: "the model service refused the request",
    incomplete: "the answer was cut short",
    too_large: "it was over the size limit",
    looping: "the model kept repeating itself, so it was cut off",
    cancelled: "the request was cancelled or ran out of time",
    unavailable: "it cannot be used at present",
    timeout: "no answer came in time",
    needs_human: "it needs a person to log in or enter a code",
  } satisfies Record<FailureKind, string>,
  withWait: (reason: string, seconds: number) => `${reason}; try again in about ${seconds} s`,
  toolsRefused: (model: string, tools: string, detail: string) =>
    `The model ${model} refused these tools, and answers without them: ${tools} (${detail}). Choose a model that takes tools, or mend or remove the MCP server that offers them.`,
  incidents: {
    bad_key: ({ key, address, detail }: Incident) =>
      `${key} was refused (${detail}). Set a valid key for the region of ${address}, then restart.`,
    arrears: ({ key, detail }: Incident) =>
      `The account of ${key} is out of credit or quota (${detail}). Top it up or raise its cap, then run xiaren doctor.`,
    unknown_model: ({ model, chosenBy, address, detail }: Incident) =>
      `The model ${model} is retired or not enabled (${detail}). Enable it, or set ${chosenBy} to a current model and restart. A wrong ${address} looks the same.`,
  } satisfies Record<SetupFailureKind, (incident: Incident) => string>,
};

const zh: typeof en = {
  reasons: {
    unreachable: "连不上模型服务",
    overloaded: "模型服务繁忙或出错",
    bad_key: "密钥或登录无效，需要管理员处理",
    arrears: "账户欠费或额度已用完",
    unknown_model: "模型不存在、已下线或未开通",
    rate_limited: "请求太频繁，被限流了",
    filtered: "内容被模型服务的安全审核拦下了",
    bad_request: "模型服务不接受这个请求",
    incomplete: "回答中途断了",
    too_large: "内容超过了大小上限",
    looping: "模型一直在重复同一段话，已被截停",
    cancelled: "请求已取消或超时",
    unavailable: "目前无法使用",
    timeout: "等了很久也没有回答",
    needs_human: "需要有人登录或输入验证码",
  },
  withWait: (reason, seconds) => `${reason}，约 ${seconds} 秒后可再试`,
  toolsRefused: (model, tools, detail) =>
    `模型 ${model} 不接受这些工具，回答时用不上它们：${tools}（${detail}）。请换一个支持工具的模型，或修正、移除提供这些工具的 MCP 服务。`,
  incidents: {
    bad_key: ({ key, address, detail }) =>
      `${key} 被拒绝了（${detail}）。请换一个有效的密钥，确认它与 ${address} 属于同一地域，然后重启。`,
    arrears: ({ key, detail }) =>
      `${key} 所属的账户欠费或额度已用完（${detail}）。请到服务商的控制台充值或调高限额，再运行 xiaren doctor。`,
    unknown_model: ({ model, chosenBy, address, detail }) =>
      `模型 ${model} 已下线或未开通（${detail}）。请在服务商处开通，或把 ${chosenBy} 改成可用的模型后重启。${address} 写错也会这样。`,
  },
};

export const MODEL_WORDING: Wording<typeof en> = { en, zh };
