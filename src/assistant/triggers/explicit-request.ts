import { OTHER_AI_NAMES } from "../../advisors/other-ais.ts";
import { CAPS } from "../../reasoning/records.ts";
import { type Clause, clausesOf, fold, oneOf, opening, PARTICLES, wordsOf } from "./clauses.ts";

export interface NamedAdvisor {
  id: string;
  names: string[];
}

/** Each mention of an AI is replaced by this letter, which folding never leaves in a text. */
const AI = "A";
const UNNAMED = oneOf(
  "(?:别的|其[他它]的?|另外的?|另|别家的?|更[强好]的|更(?:厉害|聪明)的)(?:[一几两]?个)? ?(?:ai|大?模型|llm|人工智能|顾问)(?:助手)?",
  "(?:an?other|(?:the |some )?other|a (?:different|second|smarter|stronger|better)) (?:ai|llm|model|advis[oe]r)s?(?: models?)?",
  "(?<=(?:问问|问一下|请教|请教一下|咨询|咨询一下) ?)ai(?=[吧呗啊]?$)",
);

const AIS = ` ?${AI}(?: ?(?:[和跟与或、/&]|或者|还有|and|or) ?${AI}){0,4} ?`;
/** Only these may come before the verb, which leaves out "别问…", "我问过…" and "怎么问…". */
const PLEASE =
  "(?:那就?|你|请|麻烦|帮我|帮忙|替我|去|再|先|也|就|还是|直接|要不然?|不如|不行就|不[会懂确]定?就|能不能|可不可以|能否|可以|能|我想让你|这个(?:问题)?|这[事题]){0,5}";
const PLEASE_EN =
  "(?:(?:please|just|now|then|maybe|go|and|ok|(?:can|could|would) you|why not|why don'?t you|let'?s|i(?:'d like| want) you to) ){0,3}";
const LOOK =
  "(?:也|再|来|帮[我忙]){0,3}(?:看看|看一?下|瞧瞧|确认|验证|核实|复核|检查|把把?关|评估|分析|回答|说说|试试)";

const ASKS = oneOf(
  `${PLEASE}(?:问问看?|(?<!请)问|请教|咨询|求助于?)(?:一?下)?${AIS}(?:的(?:意见|看法)|怎么[说看]|看看|(?! ?(?:的|是[哪什谁]|api|时)))`,
  `${PLEASE}[让请叫找换]${AIS}${LOOK}`,
  `${PLEASE}[跟和向找]${AIS}(?:确认|核实|求证|请教|咨询|问问|问)(?:一?下|(?=${PARTICLES}$))`,
  `${PLEASE}(?:我想)?(?:听听|看看)${AIS}(?:的(?:意见|看法)|怎么[说看])`,
  `${PLEASE}换一?个 ?(?:ai|模型) ?(?:问问|试试|看看)`,
  `${PLEASE_EN}(?:ask|consult|(?:double.?check|check|verify|confirm) (?:(?:this|that|it) )?with|run (?:this|that|it) (?:by|past))${AIS}`,
  `${PLEASE_EN}(?:have|let|get)${AIS}(?:to )?(?:double.?check|check|verify|review|confirm|look|take a look|weigh in)`,
  `(?:what (?:does|do|would)|see what)${AIS}(?:thinks?|says?)\\b`,
  `${PLEASE_EN}(?:(?:get|give)(?: me)?|i(?:'d like| want| need)|can i (?:get|have)) a second opinion(?: from${AIS})?`,
);
const REQUEST = new RegExp(`^${ASKS}(?: ?[再和] ?问(?:问|一?下)?${AIS})?`);
/** "问问某某就不用了" and "问某某要钱吗" talk about asking. */
const ONLY_TALK = opening(
  "就?(?:不用|不必|算了)|要?(?:收费|钱|花钱|多少钱)|怎么收费|安全吗|靠谱吗|哪个|有什么区别|.{0,4}的提示词|'s",
);

const literal = (name: string): string =>
  fold(name)
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replaceAll(" ", " ?");

/** The longest name first, since one advisor's can be the start of another's. */
function patternOf(names: string[]): RegExp {
  const literals = names
    .filter((name) => /\p{L}/u.test(name))
    .sort((a, b) => b.length - a.length)
    .map(literal);
  return new RegExp(`(?<![a-z])(?:(${oneOf(...literals, OTHER_AI_NAMES)})|${UNNAMED})(?![a-z])`, "g");
}

// The names change only when a peer does.
let latest: { names: string; pattern: RegExp } | undefined;

function mentionsOf(advisors: NamedAdvisor[]): RegExp {
  const lists = advisors.map(({ names }) => names);
  const names = JSON.stringify(lists);
  if (latest?.names !== names) latest = { names, pattern: patternOf(lists.flat()) };
  return latest.pattern;
}

/** The ids of the advisors that go by a name. If none does, the name itself. */
function whoIs(name: string, advisors: NamedAdvisor[]): string[] {
  const plain = (text: string): string => fold(text).replaceAll(" ", "");
  const ids = advisors.filter(({ names }) => names.some((own) => plain(own) === plain(name))).map(({ id }) => id);
  return ids.length > 0 ? ids : [name];
}

interface Request {
  clause: Clause;
  named: string[];
  /** What the clause says after asking. */
  remainder: string;
}

export function requestsIn(clauses: Clause[], advisors: NamedAdvisor[]): Request[] {
  const mentions = mentionsOf(advisors);
  return clauses.flatMap((clause) => {
    const text = clause.folded.replace(mentions, AI);
    const asking = REQUEST.exec(text)?.[0];
    if (!asking || ONLY_TALK.test(text.slice(asking.length))) return [];
    const named = [...clause.folded.matchAll(mentions)]
      .slice(0, asking.split(AI).length - 1)
      .flatMap(({ 1: name, index }) => (name ? whoIs(clause.written.slice(index, index + name.length), advisors) : []));
    return [{ clause, named, remainder: text.slice(asking.length) }];
  });
}

/** The words with which the user outright asks for another AI, and whom they name, in their order. */
export function findExplicitRequest(message: string, advisors: NamedAdvisor[]): { words?: string; named: string[] } {
  const requests = requestsIn(clausesOf(message), advisors);
  const named = new Set(requests.flatMap((request) => request.named));
  return { words: wordsOf(requests[0]?.clause), named: [...named].slice(0, CAPS.items) };
}
