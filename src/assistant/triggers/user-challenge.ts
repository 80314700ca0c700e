import { anywhere, type Clause, clausesOf, findClause, oneOf, opening, PARTICLES, proseOf, whole } from "./clauses.ts";
import { asksForInput } from "./draft.ts";

const SOFTLY =
  "(?:可是|但是?|不过|我?觉得|我?感觉|好像|似乎|恐怕|应该|可能|明显|根本|完全|肯定|还是|又|也|都|是不是){0,3}";
const SOFTLY_EN =
  "(?:(?:but|no|hm+|wait|actually|sorry|well|i think|i believe|i'?m afraid|i'?m (?:pretty |quite )?sure) ){0,3}";
const THE_ANSWER =
  "(?:你?(?:这个?|那个?|上面|刚才)?你?(?:[说算写给讲答])?的?(?:答案|回答|结果|结论|说法|方法|办法|方案|代码|命令|公式|计算|理解|样)?)";
const THE_ANSWER_EN =
  "(?:that|this|it|(?:your|that|this|the) (?:\\w+ )?(?:answer|response|result|solution|calculation|math|statement|explanation|information))";
const QUITE = "(?:(?:quite|entirely|completely|totally|exactly|really|just|still|actually|simply) )?";

/** These challenge only when the message says nothing else: "为什么？" does, and "为什么，天是蓝的？" does not. */
const BARE = whole(
  `(?:那|这是|可是|但是?)?(?:为什么|为啥|为何|凭什么|凭啥|怎么会)(?:不行|不能|不可以|会?这样|这么说)?${PARTICLES}`,
  "真的[吗么]|真的假的|是[吗么]|确定[吗么]",
  "(?:but )?(?:why(?: not| so| is that| though)?|how come|how so|really|seriously)",
);

/** "Really?" may be mere surprise, until the user sets their own belief against the answer. */
const OWN_BELIEF = opening(
  "(?:可是?|但是?)?我(?:怎么)?(?:记得|听说|以为)",
  "(?:but )?i(?:'ve| have| had| always)? (?:thought|heard|read|was told)\\b",
);

/** Doubt, or blame of the bot. No question of the bot's is answered with these. */
const DOUBT = anywhere(
  `^(?:你真?的?(?:确定|肯定)(?:没错|是这样|是对的)?|你?没[搞弄算记]错|不会吧|不可能|怎么可能|我不信|[胡瞎乱](?:说|扯|编)(?:八道)?)${PARTICLES}$`,
  "^你真?的?确定(?!一?下|的).{1,30}[吗么]$",
  `^${SOFTLY}你${SOFTLY}(?:[说算写搞弄记看答]|理解)?错了${PARTICLES}$|^你在?[胡瞎乱](?:说|扯|编)`,
  "^(?:那|但是?)?(?:你(?:为什么|为啥|怎么)|(?:为什么|为啥)你)就?(?:不能|不行|做不[到了]|没法|无法)",
  `^${SOFTLY_EN}(?:are you (?:\\w+ly |quite )?(?:sure|certain)\\b|(?:you|u) sure\\b|why (?:can'?t|couldn'?t|won'?t) you\\b)`,
  `^${SOFTLY_EN}is (?:that|this) (?:really |actually )?(?:right|correct|true|accurate)$`,
  `^${SOFTLY_EN}you(?:'?re| are| (?:might|may|must) be| seem to be) ${QUITE}(?:wrong|mistaken|incorrect)\\b`,
  `^${SOFTLY_EN}you(?:'ve| have| (?:might|may|must) have)? (?:made (?:an? |some )(?:mistake|error)|got (?:it|that|this) wrong)`,
);

/** A report that the answer was tried and failed. */
const FAILURE = anywhere(
  `^(?:我?(?:试|改)[了过]{1,2}|但是?|可是|怎么)?(?:还是|仍然|依然|依旧|照样)(?:不行|不对|不好使|不管用|没用|没解决|失败|报错|出错|报?(?:一样|同样)的?(?:错误?|问题))${PARTICLES}(?: ?[a-z0-9][ -~]*)?$`,
  `^${oneOf("我?试[了过]{1,2}", THE_ANSWER)}(?:根本|也)?(?:不行|没用|不管用|不好使|没效果|不起作用|行不通)${PARTICLES}$`,
  `^${SOFTLY_EN}(?:${THE_ANSWER_EN} )?(?:still )?(?:didn'?t|doesn'?t|did not|does not) (?:work|help)$`,
  `^${SOFTLY_EN}(?:it(?:'?s| is)? |i(?:'?m)? )?(?:still (?:not working|fails|failing|broken|wrong|(?:get|getting) (?:the same|an|the) error)|same error)\\b`,
);

/** A verdict on the answer. */
const REJECTION = anywhere(
  `^${SOFTLY}${THE_ANSWER}${SOFTLY}(?:不太?对劲?|不正确|不准确?|有误|是错的|[算写搞弄说答]?错了|不是这样)${PARTICLES}$`,
  `^不是吧$|^我不(?:同意|认同|这么认为)${PARTICLES}$`,
  `^${SOFTLY_EN}${THE_ANSWER_EN}(?:'?s| is| was| seems| looks| sounds) ${QUITE}(?:wrong|incorrect|false|inaccurate|not ${QUITE}(?:right|correct|true|accurate))\\b(?! (?:to|that|if|when)\\b)`,
  `^${SOFTLY_EN}${THE_ANSWER_EN} (?:isn'?t|can'?t be|(?:doesn'?t|does not) (?:seem|sound|look)) ${QUITE}(?:right|correct|true|accurate)\\b`,
  `^${SOFTLY_EN}i(?: don'?t think| do not think| don'?t believe| doubt|'?m not sure) (?:that )?(?:${THE_ANSWER_EN}|you)(?:'?s| is|'?re| are) ${QUITE}(?:right|correct|true|accurate)\\b`,
  `^${SOFTLY_EN}there(?:'?s| is| (?:might|may|must) be| seems to be) (?:an? |some )(?:mistake|error) in your\\b`,
  `^${SOFTLY_EN}(?:wrong(?: answer)?|incorrect|not (?:true|right|correct)|i disagree|i don'?t think so)$`,
);

const INTERJECTION = whole("嗯+|呃+|额|啊|哦|咦|诶|哎|唉|喂|等等|等一下|hm+|u[hm]+|oh|wait|huh|but|sorry");
/** "不对，我说错了" corrects the user, and "不对，现在好了" takes it back. */
const TAKEN_BACK = anywhere(
  "我(?:刚才?|自己)?(?:[说写打看记搞弄发问贴]|理解)[错反]|我是说|我的意思是|我想问的是|(?:现在|已经)(?:好|可以|行)了",
  "\\b(?:my (?:bad|mistake|fault)|i meant?|works now|never ?mind)\\b",
);
/** What follows "翻译：" is material, and is not said to the bot. */
const BRINGS_A_TEXT = opening("[^\\n]{0,40}(?:翻译|译成|润色|改写|translate|proofread|re(?:write|phrase))");

/** A challenge opens the message. Further in, such words are more often part of a story or an exercise. */
const OPENING_CLAUSES = 3;
const END_OF_AN_ANSWER = 120;

const botAsked = (answer: string): boolean =>
  /[?？]/.test(proseOf(answer).slice(-END_OF_AN_ANSWER)) || asksForInput(clausesOf(answer).slice(-OPENING_CLAUSES));

/** A clause that does nothing but challenge, or hesitate. */
export const onlyChallenges = ({ folded }: Clause): boolean =>
  [BARE, DOUBT, FAILURE, REJECTION, INTERJECTION].some((form) => form.test(folded));

/** The words with which the user outright doubts the answer, rejects it, or says that it failed. */
export function findChallenge(message: string, answer: string): string | undefined {
  if (/^[?？]{2,9}$/.test(message)) return message;
  const clauses = clausesOf(message).filter(({ folded }) => !INTERJECTION.test(folded));
  if (BRINGS_A_TEXT.test(clauses[0]?.folded ?? "") || findClause(clauses, TAKEN_BACK)) return undefined;
  const first = clauses.slice(0, OPENING_CLAUSES);
  const isBare = clauses.every(onlyChallenges) || OWN_BELIEF.test(clauses[1]?.folded ?? "");
  return (
    findClause(first, DOUBT) ??
    (botAsked(answer) ? undefined : (findClause(first, REJECTION) ?? findClause(first, FAILURE))) ??
    (isBare ? findClause(first, BARE) : undefined)
  );
}

/** Whether a challenge says outright that the answer failed, as opposed to doubting it. */
export const reportsFailure = (message: string): boolean =>
  findClause(clausesOf(message).slice(0, OPENING_CLAUSES), FAILURE) !== undefined;
