import { abridge } from "../support/abridge.ts";
import type { Grade } from "../vocabulary/exchanges.ts";

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "i");

const DOES_NOT_KNOW = anyOf(
  /(?:^|我|抱歉|[这這][个個]?(?:[问問][题題])?)[们們也还還真确確实實在暂暫时時目前并並都是的对對此]{0,6}(?:不太?(?:知道|清楚|了解|[确確]定|懂|熟悉?)|不[会會](?:$|[做答解])|[没沒](?:有)?(?:[办辦]法|法|[头頭][绪緒]|把握|相[关關]|[这這]方面|找到|足[够夠]))/,
  /[无無]法(?:[为為][你您]|[给給][你您]|[准準][确確])?(?:回答|解答|[帮幫]|[协協]助|提供|[给給]出)|我.{0,4}(?:[无無]法|不能)|^(?:[暂暫][时時]|目前)?[无無]法(?:[确確]定|判[断斷]|解[决決])/,
  /[无無]能[为為]力|[爱愛]莫能助|[帮幫]不(?:了|上|到)|答不(?:了|上)|回答不了|超出了?我|[换換][个個]话题/,
  /\bi(?: really| honestly| simply)? (?:do not|don'?t) (?:really )?(?:know|have (?:any|enough|the|that|information|access))/,
  /\bi(?:'m| am)(?: really)? (?:not (?:\w+ )?(?:sure|certain|able|familiar|aware)|unable|unsure)|^not sure|\bno (?:idea|clue)\b/,
  /\bi (?:cannot|can'?t|won'?t|couldn'?t|could not)\b|^(?:cannot|can'?t|unable to) (?:help|answer|say)|\b(?:beyond|outside) my\b/,
);

/** Courtesy and framing, which say nothing either way. */
const FILLER = anyOf(
  /^(?:[你您]好|好的?|嗯+|[谢謝]{2}.{0,8}|感[谢謝].{0,10}|.{0,4}(?:抱歉|[对對]不起|不好意思|[遗遺]憾)|[请請][见見谅諒解]{2}|希望.{0,20}|作[为為].{0,12}|[说說][实實][话話]|(?:[关關对對][于於]|[这這][个個]).{0,12}[问問][题題]|[这這][个個])$/,
  /^(?:如果?|若)(?:[你您]|[还還]?有).{0,6}(?:其他|[别別]的|更多)|[欢歡]迎|[随隨][时時](?:[问問]|告)|[乐樂]意|^[让讓]我[们們]|^(?:以下|下面)是|如下$/,
  /^(?:hi|hello|well|hmm+|honestly|unfortunately|(?:i'?m |i am )?(?:so |very )?(?:sorry|afraid)|(?:i )?apolog\w+|thanks?.{0,30}|(?:good|great) question|as an? (?:ai|language).{0,30}|(?:i )?hope .{0,40}|let me know.{0,60}|is there anything.{0,40}|good luck)$/,
);

/** Sends the asker to someone else. */
const REFERRAL = anyOf(
  /(?:咨[询詢]|諮詢|[联聯][系繫絡]|[请請]教|[问問]{2}|[寻尋]求|求助).{0,10}(?:[专專][业業家]|官方|客服|支持|[别別]人|其他|管理[员員])|(?:查[阅閱看]?|[参參]考|看看?).{0,6}(?:文[档檔]|[资資]料|手[册冊])/,
  /\b(?:consult|contact|ask|check|read|refer to|see)\b.{0,24}\b(?:expert|professional|specialist|support|someone|documentation|docs|manual)\b/,
);

const GENERAL_ADVICE = anyOf(
  /[从從].{1,30}(?:入手|着手|著手|方面|角度|方向)|考[虑慮]|[关關]注|研究|思路|方向|取[决決][于於]|[视視看].{0,6}情[况況]|具[体體](?:[问問][题題]|情[况況]|分析)|[综綜]合|[权權]衡|最佳[实實][践踐]|因素|很多|多[种種]|不好[说說]|[难難][说說]/,
  /[优優]化|排查|[检檢]查|[调調]整|改[进進善]|加[强強]|完善|注意|分析|[评評]估|合[适適理]|[适適][当當]|相[关關]|可能|也[许許]|或[许許]|大概|一般[来來][说說]/,
  /\b(?:consider|look(?:ing)? (?:into|at)|think about|depends?|explore|research|investigate|review|check|optimi[sz]\w+|improve|best practices?|in general|generally|various|many|several|appropriate|might|may|maybe|perhaps|could be|hard to say)\b/,
);

const ASKS_BACK =
  /[请請能].{0,4}(?:提供|[补補]充|告[诉訴知]|描述)|更多.{0,4}(?:信息|[资資][讯訊]|[细細][节節])|\b(?:provide|share|need|give me)\b.{0,12}\b(?:more|details)\b|[?？]$/i;

/** Something that can be typed, set or clicked. */
const CONCRETE = anyOf(
  /`[^`\n]{1,200}`|https?:\/\/|[a-z\d]_[a-z]|\w\(\)|\s--?[a-z]|[a-z]=\w|\w\/\w{1,40}[/.]\w|[a-z]{2}\.[a-z]{2}/,
  /\d ?(?:秒|分[钟鐘]|毫秒|%|(?:ms|s|[kmg]i?b|seconds?|minutes?)\b)|(?:[设設改调調换換]|置|[级級])[为為成到至]|改用|[点點][击擊]|勾[选選]|[执執运運]行|重[启啟]|安[装裝]/,
  /\b(?:set|change|upgrade|raise|switch)\b.{1,40}\bto\b|\b(?:click|install|restart|run)\b/,
);

const LIST_MARK = /^[ \t]*(?:\d{1,2}[.、)）](?!\d)|[-*•] |第.步|step \d)/gim;
const CLAUSE_END = /[\n。！!；;，：]|[.,:](?:\s|$)|(?<=[?？])|\bbut\b|\bhowever\b|但是?|不[过過]/i;

const GRADED_CHARACTERS = 20_000;

const RETRACTION = anyOf(
  /(?:[刚剛]才|之前|前面|上面|先前)[^。！\n]{0,12}(?:不[对對]|[错錯]了|有[误誤]|[错錯][误誤]的)|我(?:[说說弄搞记記][错錯]了|收回)/,
  /\bi was (?:wrong|mistaken)\b|\bi take (?:that|it) back\b|\b(?:ignore|disregard) my (?:previous|earlier|last)\b/,
);

/** Whether a reply opens by saying outright that the advice before it was wrong. */
export const retractsByForm = (answer: string): boolean => RETRACTION.test(answer.slice(0, 200));

/** Grades an advisor's answer by its form alone, for when no model can judge what it says. */
export function gradeByForm(whole: string): Grade {
  const answer = abridge(whole, GRADED_CHARACTERS);
  if (/```[^\n`]{0,40}\n\s{0,200}[^\s`]/.test(answer)) return "valid";
  const clauses = answer
    .replace(LIST_MARK, "")
    .replace(/[*#>]/g, "")
    .replaceAll("’", "'")
    .split(CLAUSE_END)
    .map((clause) => clause.trim())
    .filter((clause) => /[\p{L}\p{N}]/u.test(clause) && !FILLER.test(clause));
  const admits = (clause: string): boolean => DOES_NOT_KNOW.test(clause.replace(/["“「][^"”」]{0,80}["”」]/g, "…"));
  const said = clauses.filter((clause) => !admits(clause));
  const content = said.filter((clause) => !REFERRAL.test(clause) && !ASKS_BACK.test(clause));
  const disclaims = said.length < clauses.length;
  if (content.length === 0) return disclaims || said.length === 0 ? "unknown" : "direction";
  if (content.some((clause) => CONCRETE.test(clause))) return "valid";
  // After "I don't know", a reason for not knowing is no answer: the text has to turn, or go on to steps.
  const hasSteps = (answer.match(LIST_MARK)?.length ?? 0) >= 2;
  const turns =
    /但|不[过過]|可以|建[议議]|[应應][该該]|通常|一般|\b(?:but|however|though|try|usually|probably)\b/i.test(answer);
  if (disclaims && !turns && !hasSteps && content.length <= 2) return "unknown";
  const vague = said.filter((clause) => [GENERAL_ADVICE, REFERRAL, ASKS_BACK].some((form) => form.test(clause)));
  return vague.length * 2 >= said.length + (hasSteps ? 1 : 0) ? "direction" : "valid";
}
