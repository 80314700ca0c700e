export interface CommandText {
  /** Lower case, without the slash. */
  name: string;
  argument: string;
}

export const mayHoldCommand = (text: string): boolean => /[/／]/.test(text);

/**
 * Splits `/name argument`, in any letter case or width. A path such as `/etc/hosts` or `/app.log` is no command.
 * Whether the name is a known one is the caller's to say. Take the bot's mention out first.
 */
export function parseCommand(text: string): CommandText | undefined {
  const trimmed = text.trim();
  // Chinese is written without spaces, so `/ask怎么做` ends its name where the script changes.
  const found =
    /^[/／]([a-zａ-ｚ]{1,20}(?=$|[\s:：,，]|\p{Script=Han})|\p{Script=Han}{1,8}(?=$|[\s:：,，]))[:：,，]?/iu.exec(
      trimmed,
    );
  if (!found?.[1]) return undefined;
  return { name: found[1].normalize("NFKC").toLowerCase(), argument: trimmed.slice(found[0].length).trim() };
}
