import { anywhere, type Clause, clausesOf, findClause, fold, opening, proseOf } from "./clauses.ts";

const JOB =
  "(?:发送?|转发|转换?|导[出入]|上传|下载|同步|创建|新建|生成|合并|压缩|识别|提取|删除?|部署|安装|提交|保存|添加|更新|预[订约]|整理|处理)";
const JOB_EN =
  "(?:send|post|forward|convert|export|import|upload|download|sync|create|generate|make|merge|compress|extract|delete|deploy|install|submit|save|add|update|book|schedule|put|set up)";

const ORDERS = opening(
  `(?:请|麻烦|你|能不能|能否|能|可以){0,3}(?:帮我|帮忙|替我|给我|把|将|${JOB})`,
  `(?:(?:please|can you|could you|help me) ){0,2}${JOB_EN} `,
);
/** Instructions and recommendations that were asked for are the answer. */
const WANTS_TELLING = anywhere(
  "怎么|怎样|如何|为什么|是什么|哪|教我|步骤|教程|方法|办法|方案|解释|讲讲|介绍|推荐|建议|看看|看一?下|检查|评审|分析|优化|报错|失败",
  "\\b(?:how|why|what|which|steps|guide|instructions|explain|recommend|suggest|review)\\b",
);
/** In a translation or a letter, the draft's sentences are not the assistant's own. */
const WANTS_A_TEXT = anywhere(
  "翻译|[翻译]成|怎么说|什么意思|润色|改写|造句|起草|扮演|[写拟编](?![到进入])",
  "\\b(?:translate|rewrite|rephrase|proofread|write|draft|compose|pretend|say|mean)\\b",
);

const I = "(?:很?抱歉|但是?|这个.{0,3})?我(?:这边|目前|暂时|现在|实在|真的|确实|恐怕|也|还){0,3}";

const HANDS_BACK = anywhere(
  "(?:请|麻烦|需要|只能|得)[你您].{0,8}(?:手动|手工|自行|自己)|[你您](?:需要|得|只能).{0,4}(?:手动|手工|自行|自己)|(?:请|^需要)(?:手动|自行)",
  "\\b(?:you(?:'ll| will)? (?:have|need) to|please) .{0,60}\\b(?:manually|by hand|yourself)\\b",
);
const GIVES_UP = opening(
  `${I}(?:做不[到了]|办不到|[搞弄]不定|帮不[了上]|(?:解决|处理|回答|完成)不了|无能为力|不知道$)`,
  `${I}(?:无法|没法|没有?办法|不能)(?:直接|为[你您])?(?:完成|处理|解决|回答|做到|帮)`,
  "(?:(?:sorry|but|unfortunately|i'?m afraid) )?i(?: can'?t| cannot|(?:'?m| am| was) (?:unable|not able) to) (?:do|help (?:you|with)|solve|complete|answer|handle|figure out|work out)\\b",
  "i (?:have no idea|don'?t know$|give up)",
);
/** To an order, any "I can't" is a refusal of the job. */
const REFUSES = opening(
  `${I}(?:无法|没法|没有?办法|不能)(?!保证|确保|确定)`,
  "(?:(?:sorry|but|unfortunately) )?i(?: can'?t| cannot| couldn'?t|(?:'?m| am| was) (?:unable|not able) to) (?!guarantee|promise|wait|be sure)",
);
const REDIRECTS = anywhere(
  "(?:建议|推荐|不如|要不|只能)[你您]?(?:改用|换用|换成|换个)",
  "\\b(?:i(?:'d| would)? (?:suggest|recommend)|you (?:could|can|might)|try|consider) .{0,60}\\binstead$",
);
/** "不需要你手动…" spares the user, and "如果…" is about a case that may not arise. */
const NOT_MEANT = anywhere("不需要|不用|无需|如果|如需|若|以后|下次", "\\b(?:if|no need|don'?t|won'?t) (?!know)");
const ASKS_FOR_INPUT = anywhere(
  "告诉我|发给?我|[发贴传](?:过来|上来|出来)|(?:请|麻烦)[你您]?先?(?:提供|补充|告知|确认)",
  "\\b(?:(?:tell|send|show) me|(?:please|could you|can you) (?:provide|share|paste|attach|clarify|confirm))\\b",
);

/** A draft gives up at once. Further in, "我无法…" is a caveat to an answer. */
const OPENING_CLAUSES = 3;

export const asksForInput = (clauses: Clause[]): boolean => findClause(clauses, ASKS_FOR_INPUT) !== undefined;

export interface Shortfalls {
  handsBack?: string;
  givesUp?: string;
  redirects?: string;
}

/** The words with which the draft outright falls short of what `request` asked for. */
export function findShortfalls(request: string, draft: string): Shortfalls {
  const asked = fold(proseOf(request));
  const clauses = clausesOf(draft);
  if (WANTS_A_TEXT.test(asked) || asksForInput(clauses)) return {};
  const first = clauses.slice(0, OPENING_CLAUSES);
  const givesUp = findClause(first, GIVES_UP);
  if (WANTS_TELLING.test(asked) || !findClause(clausesOf(request), ORDERS)) return { givesUp };
  const meant = proseOf(draft)
    .split(/[。！!\n]|\. /)
    .filter((sentence) => !NOT_MEANT.test(fold(sentence)))
    .flatMap(clausesOf);
  return {
    handsBack: findClause(meant, HANDS_BACK),
    givesUp: givesUp ?? findClause(first, REFUSES),
    redirects: findClause(meant, REDIRECTS),
  };
}
