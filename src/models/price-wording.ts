import type { Wording } from "../support/language.ts";

const en = {
  budgetIsBlind: (models: string[]): string =>
    `The daily budget is blind to ${models.join(", ")}: calls with no price do not count against it. Set XIAREN_PRICES=${models[0]}=INPUT/OUTPUT in yuan for a million tokens (0/0 if it is free; commas between models), then restart.`,
};

const zh: typeof en = {
  budgetIsBlind: (models) =>
    `每日预算管不到 ${models.join("、")}：没有标价的调用不占预算。请设置 XIAREN_PRICES=${models[0]}=输入价/输出价（元/百万 tokens，免费写 0/0，多个模型用逗号分隔），然后重启。`,
};

export const PRICE_WORDING: Wording<typeof en> = { en, zh };
