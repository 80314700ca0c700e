// Secrets that are known by their place: in a header, an address, a command or a call.
import type { Candidate, Rule } from "./rule.ts";
import { isCode, isMixed, isOrdinary, isPlaceholder, isRandom, namesSecret } from "./values.ts";

const isLiteral = ({ value }: Candidate): boolean => !isPlaceholder(value) && !namesSecret(value) && !isOrdinary(value);
const isMixedLiteral = (candidate: Candidate): boolean =>
  isLiteral(candidate) && !isCode(candidate.value) && (isMixed(candidate.value) || isRandom(candidate.value));

/** For each flag, the commands to which it gives a password. MySQL's `-p` does so only with no space after it. */
const PASSWORD_FLAGS: Record<string, RegExp> = {
  "-p": /\b(?:mysql\w*|mariadb[\w-]*|7z|sshpass)(?: [^|;&]*)?$/,
  "-p ": /\b(?:sshpass|(?:docker|podman|helm registry|az|oc) login|mongo(?:sh|dump|restore|export)?)(?: [^|;&]*)?$/,
  "-P ": /\b(?:sqlcmd|bcp|zip|unzip|ipmitool|mosquitto_[ps]ub) /,
  "-a ": /\bredis-(?:cli|benchmark)\b/,
  "-w ": /\bldap[a-z]+\b/,
};

function isFlagsPassword(candidate: Candidate): boolean {
  const { value, before, parts } = candidate;
  // Digits after `-p` are a port, except for sshpass itself.
  if (/^[\d:]+$/.test(value) && parts.flag === "-p " && !before.endsWith("sshpass")) return false;
  return (PASSWORD_FLAGS[parts.flag ?? ""]?.test(before) ?? false) && isLiteral(candidate);
}

const raw = String.raw;
const WORD = "[!#-&(-~]{3,256}";
const USER = raw`[\w.@-]{1,64}`;

const BEFORE_A_PASSWORD = [
  raw`identified (?:with \w{1,40} )?by ["']`,
  raw`(?:htpasswd -\w{0,3}b\w{0,3} \S{1,128}|rabbitmqctl (?:add_user|change_password)) ${USER} ["']?`,
  raw`echo ["']?${USER}:(?=\S{1,128} ?\| ?(?:sudo )?chpasswd)`,
];

/** A user's name and then the password, where only the value can tell that it is one. */
const BEFORE_A_LIKELY_PASSWORD = [
  raw`(?:auth ?= ?|BasicAuth|\.login|Credentials?)\(["']${USER}["'], ?["']`,
  raw`getConnection\([^,(\n]{1,200}, ?"${USER}", ?"`,
  raw`(?:[账帐帳][号號户戶]|密[码碼])[ :：是]{0,3}${USER} ?/ ?`,
  raw`AUTH(?<=(?:^|\n|> )AUTH) (?:default )?`,
];

export const PLACED_RULES: Rule[] = [
  {
    shape: "cookie",
    pattern:
      /(?:\bcookies?["']?[ \t]{0,4}[:：=][ \t]{0,4}["']?|--cookie[ =]["']?)(?<value>[\w.%-]{1,80}=[!#-&(-:<-~]+(?:; ?[!#-&(-:<-~]+){0,200})/gi,
    isSecret: ({ value }) => !isPlaceholder(value.slice(value.indexOf("=") + 1)),
  },
  { shape: "cookie", pattern: /(?:session_?id|phpsessid|sessdata)=(?<value>[\w%.-]{16,})/gi, isSecret: isMixedLiteral },
  {
    shape: "bearer_token",
    pattern:
      /(?:authorization["']?[ \t]{0,4}[:=：][ \t]{0,4}["']?(?:(?:bearer|basic|token) {1,4})?|bearer {1,4})(?<value>[\w.~+/=-]{8,})/gi,
    isSecret: isMixedLiteral,
  },
  {
    shape: "url_password",
    pattern: /:\/\/[^\s/:@]{0,128}:(?<value>[^\s/"'<>]{1,256}|(?!\d+\/)[^\s:"'<>@]{1,64})(?=@[\w[])/g,
    isSecret: isLiteral,
  },
  {
    shape: "url_password",
    pattern: /:\/\/(?<value>[\w.~-]{16,256})(?=@[\w[])/g,
    isSecret: ({ value }) => isRandom(value),
  },
  {
    shape: "url_password",
    // Go's MySQL driver.
    pattern: /:(?<=\w:)(?<value>[^\s:"'`]{3,128})(?=@(?:tcp6?|unix)?\()/g,
    isSecret: isLiteral,
  },
  {
    shape: "url_password",
    pattern: /(?:oracle:thin:|(?:sqlplus|expdp|impdp) (?:-\w )?)\w{1,40}\/(?<value>[^\s@"']{3,128})/g,
    isSecret: isLiteral,
  },
  {
    shape: "password",
    // A line of .pgpass.
    pattern: /:(?<=[a-z\d*]:)\d{4,5}:[a-z_*][\w-]{0,63}:[a-z_][\w-]{0,63}:(?<value>[!-9;-~]{6,128})(?=\n|$)/g,
    isSecret: (candidate) => /^(?:localhost|[\w-]+(?:\.[\w-]+)+)$/.test(candidate.before) && isLiteral(candidate),
  },
  {
    shape: "password",
    pattern: new RegExp(` (?<flag>-p ?|-[Paw] )["']?(?!-)(?<value>${WORD})`, "g"),
    isSecret: isFlagsPassword,
  },
  {
    shape: "password",
    pattern: new RegExp(` (?:-u|--user) ["']?${USER}:(?<value>${WORD})`, "g"),
    isSecret: (candidate) => /\bcurl\b/.test(candidate.before) && isLiteral(candidate),
  },
  {
    shape: "password",
    pattern: new RegExp(`(?:${BEFORE_A_PASSWORD.join("|")})(?<value>${WORD})`, "gi"),
    isSecret: isLiteral,
  },
  {
    shape: "password",
    pattern: new RegExp(`(?:${BEFORE_A_LIKELY_PASSWORD.join("|")})(?<value>${WORD})`, "g"),
    isSecret: (candidate) => candidate.value.length >= 6 && isMixedLiteral(candidate),
  },
  {
    shape: "secret",
    // The secret that follows its access key's id, as in a console's CSV file.
    pattern: /\b(?:AKIA|LTAI|AKLT|AKID|AK\/SK[ :：]{1,3})\w{12,60}[\s,，/|:]{1,4}(?<value>[\w+/=]{28,128})/g,
    isSecret: ({ value }) => isRandom(value) && !isPlaceholder(value),
  },
];
