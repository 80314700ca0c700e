import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createRedactor, redact } from "../../../src/support/redact/redactor.ts";
import { score } from "./lines.ts";

// Put together here, so that no scanner takes this file for a leak.
const BODY = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6";
const KEY = `sk-${BODY}`;
const UUID = "3f2b8c1e-9d4a-4b6f-8e2a-7c5d1f0a9b3e";
const JWT = `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.${BODY}`;
const pem = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;

describe("redact", () => {
  it.each([
    ["我的key是§，帮我看看", KEY, "vendor_key"],
    ["§", `sk-proj-${BODY}`, "vendor_key"],
    ["id § here", `AKIA${"Q7RZ2MKD4TWXB6HN"}`, "vendor_key"],
    ["§", `LTAI${BODY}`, "vendor_key"],
    ["§", `AKLT${BODY}`, "vendor_key"],
    ["§", `ghp_${BODY}`, "vendor_key"],
    ["§", `xoxb-1234-${BODY}`, "vendor_key"],
    ["用 § 调接口", `t-g104${BODY}`, "vendor_key"],
    ["ARK_API_KEY=§", UUID, "secret"],
    ["方舟的 key 是 §", UUID, "secret"],
    ["https://open.feishu.cn/open-apis/bot/v2/hook/§", UUID, "vendor_key"],
    ['curl -H "Authorization: Bearer §" x', UUID, "bearer_token"],
    ["Authorization: Basic §", "dXNlcjpwYXNz", "bearer_token"],
    ["got § back", JWT, "jwt"],
    ["a\n§\nb", `${pem("BEGIN")}\n${BODY}\n${pem("END")}`, "private_key"],
    ["§\n这个怎么用？", `${pem("BEGIN")}\n${BODY}\nab==`, "private_key"],
    ["postgres://app:§@db:5432/x", "p@ss:w0rd", "url_password"],
    ["redis://:§@cache", "hunter2", "url_password"],
    ["Cookie: §\nHost: x", "sid=abc123; theme=dark", "cookie"],
    ["DB_PASSWORD=§", "swordfish", "password"],
    ["password: §\nport: 1", "hunter2", "password"],
    ['{"password": "§", "a": 1}', "two words", "password"],
    ['{"password": "§"}', 'ab\\"cd1', "password"],
    ['{\\"password\\":\\"§\\",\\"a\\":1}', "hunter2", "password"],
    ["password = '§'", "swordfish", "password"],
    ["login --password § -v", "swordfish", "password"],
    ["mysql -uroot -p§ db", "hunter2", "password"],
    ["curl -u me:§ x", "hunter2", "password"],
    ["?user=a&password=§&next=1", "hunter2", "password"],
    ["密码是§，连不上", "Abc@1234", "password"],
    ["密码刚换成了§@_user_1", "Abc@1234", "password"],
    ["密碼：§", "123456", "password"],
    ["账号 root 密码 §", "abc123", "password"],
    ["my password is §", "hunter2", "password"],
    ["密钥：§", BODY, "secret"],
    ["FEISHU_APP_SECRET=§", BODY, "secret"],
    ["x-api-key: §", BODY, "secret"],
    ["--token=§", BODY, "secret"],
  ])("removes the secret from %j", (around, secret, shape) => {
    const { text, shapes } = redact(around.replace("§", secret));
    expect(text).toBe(around.replace("§", "[REDACTED]"));
    expect(shapes).toEqual([shape]);
  });

  it.each([
    "password = getPassword()",
    "password = user_input",
    "connect(password=password, token=self.token)",
    "const token = await fetchToken(1);",
    "const secret = process.env.APP_SECRET;",
    "max_tokens=100000",
    "token: string",
    "password: string;",
    'if (password == "") return;',
    "API_KEY=$API_KEY",
    "api_key: <your key>",
    "Authorization: Bearer $TOKEN",
    "Bearer authentication is common",
    "page_token=a1B2c3D4e5F6g7H8",
    `img_v3_02ab_${UUID}`,
    `{"image_key":"img_v2_${UUID}"}`,
    `request id ${UUID}`,
    `primary key ${UUID}`,
    "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
    "task-management-system-2024 and sk-learn",
    "https://example.com:8080/a@b",
    "ssh://git@github.com/a/b",
    "PWD=/home/me",
    "帮忙改密码 @_user_2",
    "重置密码 bob2@example.com",
    'const outcome = solved ? "pass" : "fail";',
    "user, password = _splitpasswd(userinfo)",
    "Forgot password: click the link",
    "Unexpected token: utf8name",
    "密码是多少？密码错误，密码8位以上",
    "The password is incorrect. The password is 8 characters long.",
    "a\tb\n👨‍👩‍👧 1️⃣ ❤️",
  ])("leaves %j alone", (text) => {
    expect(redact(text)).toEqual({ text, shapes: [] });
  });

  it("drops control characters and terminal colours, and turns CRLF into a line break", () => {
    expect(redact("a\0b\x1b[31mc\r\nd")).toEqual({ text: "abc\nd", shapes: ["control_characters"] });
    expect(redact("a\r\nb").shapes).toEqual([]);
  });

  it("finds a key however invisible characters split it", () => {
    const invisible = fc.constantFrom(
      "\0",
      "\x07",
      "\u200b",
      "\u200c",
      "\u200d",
      "\u2060",
      "\ufeff",
      "\u00ad",
      "\ufe0f",
    );
    fc.assert(
      fc.property(fc.nat(KEY.length), invisible, (at, character) => {
        expect(redact(`用 ${KEY.slice(0, at)}${character}${KEY.slice(at)} 吧`).text).toBe("用 [REDACTED] 吧");
      }),
      { seed: 1 },
    );
  });

  it("changes nothing the second time", () => {
    const piece = fc.oneof(
      fc.constantFrom(
        KEY,
        JWT,
        UUID,
        pem("BEGIN"),
        pem("END"),
        "password",
        "token",
        "密码",
        "Cookie",
        "Bearer ",
        "key",
      ),
      fc.constantFrom(
        "=",
        ": ",
        '"',
        "'",
        "\\",
        "\n",
        "\r",
        " ",
        "://",
        ":",
        "@",
        "是",
        "\u200d",
        "abc123",
        "[REDACTED]",
      ),
      fc.string({ unit: "binary", maxLength: 3 }),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 14, size: "max" }), (pieces) => {
        const { text } = redact(pieces.join(""));
        expect(redact(text)).toEqual({ text, shapes: [] });
      }),
      { seed: 2, numRuns: 5000 },
    );
  });
});

describe("what a model wrote", () => {
  it.each([
    'conn = connect(user="root", password="Passw0rd!")',
    "amqp://guest:guest@localhost:5672",
    `curl -H "Authorization: Bearer ${BODY}"`,
    `sk-${"1234567890abcdef"}`,
    `AKIA${"IOSFODNN7EXAMPLE"}`,
    `${pem("BEGIN")}\nMIIE...\n${pem("END")}`,
  ])("keeps the example %j", (text) => {
    expect(redact(text, "certain")).toEqual({ text, shapes: [] });
  });

  it("loses the certain shapes and the configured secrets", () => {
    const text = `${KEY} ${JWT} open sesame ${pem("BEGIN")}\n${BODY}\n${pem("END")}`;
    expect(createRedactor(["open sesame"])(text, "certain").text).toBe("[REDACTED] [REDACTED] [REDACTED] [REDACTED]");
  });
});

describe("the model-written lines", () => {
  it("are all judged rightly where the rules were tuned on them", () => {
    expect(score("tuning", redact)).toMatchObject({ missed: [], damaged: [] });
  });

  it.each([0, 1, 2])("meet the bars where they were kept aside, with the values of seed %i", (seed) => {
    const { secret, harmless, missed, damaged } = score("aside", redact, seed);
    expect(missed.length / secret.length).toBeLessThanOrEqual(0.05);
    expect(damaged.length / harmless.length).toBeLessThanOrEqual(0.02);
  });
});

it("cuts a text with more candidates than it may judge, rather than let one through", () => {
  const { text, shapes } = redact(`${"token=none\n".repeat(10_000)}password=hunter2`);
  expect(shapes).toEqual(["unexamined"]);
  expect(text).toMatch(/^(token=none\n){3000,}token=\[REDACTED\]$/);
});

describe("createRedactor", () => {
  it("removes configured secrets as written and as escaped, and still knows the shapes", () => {
    expect(createRedactor(["open (sesame)+"])(`open (sesame)+ open%20(sesame)%2B ${KEY}`)).toEqual({
      text: "[REDACTED] [REDACTED] [REDACTED]",
      shapes: ["configured_secret", "vendor_key"],
    });
  });

  it("ignores empty and dummy values", () => {
    expect(createRedactor(["", "none"])("none of it").text).toBe("none of it");
  });
});
