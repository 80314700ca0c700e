// Mainland identity and mobile numbers, and bank cards. Order ids and timestamps are as long, so each kind must also
// have its own structure.

const IDENTITY =
  /^(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|8[1-3])\d{4}(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])\d{3}[\dX]$/i;
const MOBILE = /^(?:(?:00)?86)?1(?:3\d|4[5-9]|5[0-35-9]|6[2567]|7[0-8]|8\d|9[0-35-9])\d{8}$/;
/** UnionPay, then Visa, Mastercard and JCB, then American Express. */
const CARD = /^(?:62\d{14,17}|(?:4\d|5[1-5]|35)\d{14}|3[47]\d{13})$/;

/** ISO 7064, MOD 11-2. */
function hasIdentityChecksum(number: string): boolean {
  return [...number].reduce((sum, digit) => (sum * 2 + (/x/i.test(digit) ? 10 : Number(digit))) % 11, 0) === 1;
}

function hasLuhnChecksum(number: string): boolean {
  let sum = 0;
  for (let place = 0; place < number.length; place++) {
    const digit = Number(number[number.length - 1 - place]) * (1 + (place % 2));
    sum += digit > 9 ? digit - 9 : digit;
  }
  return sum % 10 === 0;
}

/** In one piece or in the usual groups, and no part of a longer name, number or decimal. */
const NUMBER =
  /(?<![A-Za-z\d+]|\d\.)(?:(?:\+|00)?86[ -]?)?(?:\d{17}[Xx]|\d{11,19}|1\d\d[ -]\d{4}[ -]\d{4}|\d{6} \d{8} \d{3}[\dXx]|[3-6]\d{3}(?:[ -]\d{4}){3}(?:[ -]\d{3})?|3\d{3}[ -]\d{6}[ -]\d{5})(?![A-Za-z\d]|\.\d)/g;
/** One number in ten passes Luhn's check by chance and a mobile number has no check, so a label may overrule them. */
const CALLED_SOMETHING_ELSE =
  /(?:[单單][号號]?|流水号|编号|时间戳|(?:order|trade|trace|request)[ _-]?(?:id|no|number)?|timestamp)[\s"':：=是为#]{0,4}$/i;

export function maskPersonalNumbers(text: string): string {
  return text.replace(NUMBER, (written: string, at: number) => {
    const number = written.replace(/[ +-]/g, "");
    if (IDENTITY.test(number) && hasIdentityChecksum(number)) return "[身份证号]";
    const isMobile = MOBILE.test(number);
    if (!isMobile && !(CARD.test(number) && hasLuhnChecksum(number))) return written;
    if (CALLED_SOMETHING_ELSE.test(text.slice(Math.max(0, at - 20), at))) return written;
    return isMobile ? "[手机号]" : "[银行卡号]";
  });
}
