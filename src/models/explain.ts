import type { Phrase } from "../support/language.ts";
import type { Failure, FailureKind } from "../vocabulary/exchanges.ts";

const REASONS: Record<FailureKind, Phrase> = {
  unreachable: { zh: "连不上模型服务", en: "the model service could not be reached" },
  overloaded: { zh: "模型服务繁忙或出错", en: "the model service is busy or failing" },
  bad_key: {
    zh: "密钥或登录无效，需要管理员处理",
    en: "the key or login was refused, which an administrator must fix",
  },
  arrears: { zh: "账户欠费或额度已用完", en: "the account is out of credit or quota" },
  unknown_model: { zh: "模型不存在、已下线或未开通", en: "the model is unknown, retired or not enabled" },
  rate_limited: { zh: "请求太频繁，被限流了", en: "the rate limit was reached" },
  filtered: { zh: "内容被模型服务的安全审核拦下了", en: "the service's content filter blocked it" },
  bad_request: { zh: "模型服务不接受这个请求", en: "the model service refused the request" },
  incomplete: { zh: "回答中途断了", en: "the answer was cut short" },
  too_large: { zh: "内容超过了大小上限", en: "it was over the size limit" },
  cancelled: { zh: "请求已取消或超时", en: "the request was cancelled or ran out of time" },
  unavailable: { zh: "目前无法使用", en: "it cannot be used at present" },
  timeout: { zh: "等了很久也没有回答", en: "no answer came in time" },
  needs_human: { zh: "需要有人登录或输入验证码", en: "it needs a person to log in or enter a code" },
};

/** A clause for the asker. The vendor's own words stay in `detail`, for records and logs. */
export function explainFailure(failure: Failure): Phrase {
  const reason = REASONS[failure.kind];
  const seconds = failure.retryAfterSeconds;
  if (!seconds) return reason;
  return { zh: `${reason.zh}，约 ${seconds} 秒后可再试`, en: `${reason.en}; try again in about ${seconds} s` };
}
