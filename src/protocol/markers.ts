import { beijingTime } from "../support/clock.ts";

export type Marker =
  | { kind: "sent"; questionId: string; at: number }
  | { kind: "verified" }
  | { kind: "verify_failed" }
  | { kind: "poll_empty"; poll: number }
  | { kind: "poll_growing"; poll: number; characters: number }
  | { kind: "poll_answered"; poll: number; excerpt: string }
  | { kind: "audit_passed" }
  | { kind: "audit_failed" }
  | { kind: "follow_up"; number: number; question: string; excerpt: string }
  | { kind: "switch"; from: string; to: string; reason: string }
  | { kind: "finished" }
  | { kind: "aborted"; reason: string };

/** Fixed words, and excerpts that a card may shorten. */
export type MarkerLine = (string | { excerpt: string })[];

/** The spellings are the same in every language, and people search their chats for them. */
export function spell(marker: Marker): MarkerLine {
  switch (marker.kind) {
    case "sent":
      return [`【发送完成】问题ID：${marker.questionId}，发送时间：${beijingTime(marker.at)}`];
    case "verified":
      return ["【校验通过】"];
    case "verify_failed":
      return ["【校验失败】"];
    case "poll_empty":
      return [`【轮询第${marker.poll}次】未获取响应`];
    case "poll_growing":
      return [`【轮询第${marker.poll}次】生成中，已收到 ${marker.characters} 字`];
    case "poll_answered":
      return [`【轮询第${marker.poll}次】已获取响应，响应内容：`, { excerpt: marker.excerpt }];
    case "audit_passed":
      return ["【自检通过】"];
    case "audit_failed":
      return ["【自检失败】"];
    case "follow_up":
      return [
        `【追问第${marker.number}次】问题：`,
        { excerpt: marker.question },
        "，响应：",
        { excerpt: marker.excerpt },
      ];
    case "switch":
      return [`【切换AI】${marker.from} → ${marker.to}，原因：`, { excerpt: marker.reason }];
    case "finished":
      return ["【Skill执行完成】"];
    case "aborted":
      return [`【Skill执行异常】，异常点：${marker.reason}`];
  }
}

export const markerText = (marker: Marker): string =>
  spell(marker)
    .map((part) => (typeof part === "string" ? part : part.excerpt))
    .join("");

/** A poll that found the answer still growing keeps its number, and the next look rewrites its line. */
export const rewrites = (next: Marker, previous: Marker): boolean =>
  previous.kind === "poll_growing" && "poll" in next && next.poll === previous.poll;

const MARKER_NAME = /^(发送完成|校验(通过|失败)|轮询第.+次|自检(通过|失败)|追问第.+次|切换AI|Skill执行(完成|异常))$/iu;

/** Changes the brackets of anything that reads as a marker, styled or spaced, so that only the protocol can show one. */
export const withoutMarkers = (text: string): string =>
  text.replace(/[【〖]([^【〖】〗]{4,40})[】〗]/g, (whole, name: string) =>
    MARKER_NAME.test(name.replace(/[^\p{L}\p{N}]/gu, "")) ? `〔${name}〕` : whole,
  );
