import type { Wording } from "../../support/language.ts";

const en = {
  unwritable:
    "The database cannot be written, so new messages are refused and open tasks wait. Make room on the disk that holds XIAREN_HOME, or mend the disk; the bot then goes on by itself.",
  damaged: "The database is damaged. Stop the bot, run `xiaren doctor`, and restore a backup.",
  gone: "The database file was deleted, emptied or replaced while the bot ran, so what it stores now will be lost. Stop the bot and restore a backup.",
  undelivered: (count: number, seconds: number) =>
    `Feishu has not been taking messages for ${seconds} s; ${count} undelivered. They are kept and tried again, and the log has Feishu's reason.`,
};

const zh: typeof en = {
  unwritable:
    "数据库写不进去，新消息会被拒收，进行中的任务在等待。请给 XIAREN_HOME 所在的磁盘腾出空间，或修复磁盘；之后机器人会自行继续。",
  damaged: "数据库已损坏。请停止机器人，运行 `xiaren doctor`，并从备份恢复。",
  gone: "数据库文件在运行中被删除、清空或替换，现在写入的内容会丢失。请停止机器人，并从备份恢复。",
  undelivered: (count, seconds) =>
    `飞书已有 ${seconds} 秒不接收消息，${count} 条尚未送达。消息都已保存，会继续重试；飞书给出的原因见日志。`,
};

export const HEALTH_WORDING: Wording<typeof en> = { en, zh };
