/**
 * A pattern, in lower case, for names that can only be an AI's although the catalogue may not have them: the best known,
 * and any that ends in "GPT". It lets the bot say that it cannot ask them.
 */
export const OTHER_AI_NAMES =
  "(?:chat ?|[a-z]{1,12})?gpt(?:-?\\d[\\w.-]{0,8})?|openai|gemini|copilot|grok|perplexity|llama|mistral|(?:chat)?glm|minimax|文心一言|文心|元宝|混元|智谱清言|智谱|讯飞星火";

export const isOtherAi = (name: string): boolean => new RegExp(`^(?:${OTHER_AI_NAMES})$`, "i").test(name);
