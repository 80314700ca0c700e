import { expect, it } from "vitest";
import { maskPersonalNumbers } from "../../../src/support/redact/personal-numbers.ts";

// Made up, with valid check digits.
it.each([
  ["身份证§，", "440524198001010013", "[身份证号]"],
  ["电话§。", "13912345678", "[手机号]"],
  ["call §", "+86 139-1234-5678", "[手机号]"],
  ["phone_§,x", "8613912345678", "[手机号]"],
  ["卡号 §", "4111 1111 1111 1111", "[银行卡号]"],
  ["打到§上", "6200000000000005", "[银行卡号]"],
])("masks %j with %s", (around, number, mask) => {
  expect(maskPersonalNumbers(around.replace("§", number))).toBe(around.replace("§", mask));
});

it.each([
  "1735084800 1735084800123 1735084800123456 20241225110240",
  "202403151234567890 1871234567890123456",
  "4111111111111112 and 440524198001010010",
  "订单号：6200000000000005 order_id=13912345678",
  "0.13912345678 a13912345678f 13912345678.5 12345678901",
])("leaves %j alone", (text) => {
  expect(maskPersonalNumbers(text)).toBe(text);
});
