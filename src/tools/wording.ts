import type { Wording } from "../support/language.ts";
import type { SetupFailureKind } from "../vocabulary/exchanges.ts";

const en = {
  modelNeedsSetup: {
    bad_key: "The model's API key was refused; an administrator has to replace it.",
    arrears: "The model's account is in arrears; an administrator has to top it up.",
    unknown_model: "The model is not activated or was retired; an administrator has to activate it or choose another.",
  } satisfies Record<SetupFailureKind, string>,
  modelFailed: "The model call failed",
};

const zh: typeof en = {
  modelNeedsSetup: {
    bad_key: "模型的 API key 无效，请管理员更换。",
    arrears: "模型账户欠费，请管理员充值。",
    unknown_model: "该模型未开通或已下线，请管理员在厂商控制台开通，或换一个模型。",
  },
  modelFailed: "模型调用失败",
};

export const TOOL_WORDING: Wording<typeof en> = { en, zh };
