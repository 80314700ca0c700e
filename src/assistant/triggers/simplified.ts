/** Traditional and simplified forms in pairs, for the characters that the rules use. From OpenCC (Apache-2.0). */
const PAIRS = [
  "並并亂乱併并來来個个傢家傳传優优兩两別别刪删剛刚創创勁劲動动區区厲厉唄呗問问嗎吗嚮向報报壓压妳你實实",
  "審审寫写寶宝將将對对導导幫帮幾几強强彆别後后復复憑凭應应換换擬拟敗败於于時时暫暂曏向會会樣样檢检決决",
  "沒没準准潤润為为無无煩烦爲为現现發发確确碼码箇个約约紹绍結结給给經经編编縮缩繼继續续纔才聰聪聽听與与",
  "舊旧薦荐處处衕同衚胡補补裝装複复覈核見见覺觉訂订計计訊讯記记訴诉証证評评詞词詢询試试該该認认誒诶誤误",
  "說说誰谁請请論论諮咨講讲謝谢證证識识譜谱譯译議议讓让費费貼贴載载轉转辦办迴回這这進进過过還还邊边釋释",
  "錢钱錯错閤合關关隻只預预題题額额顧顾顯显飛飞餵喂驗验驟骤髮发鬍胡麵面麼么麽么齣出",
].join("");

const SIMPLIFIED = new Map(PAIRS.match(/../g)?.map((pair) => [pair.charAt(0), pair.charAt(1)]));

export const TRADITIONAL = [...SIMPLIFIED.keys()].join("");

export const simplified = (character: string): string => SIMPLIFIED.get(character) ?? character;
