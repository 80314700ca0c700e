import type { Scenario, Staging, Translate } from "./scenario.ts";

/** The scripted image model refuses a prompt that holds this, as a picture's address might. */
export const BY_ADDRESS = "(by URL)";

const drawing = (t: Translate): Scenario["execution"] => ({
  tool: { name: "generate_image", arguments: { prompt: "A shrimp" } },
  report: () => t("图片已经发到群里。", "The picture is in the chat."),
});

export const challengedPicture: Staging = (t) => ({
  title: t("被质疑后把事做成", "Challenged, it gets it done"),
  summary: t("学会上传图片，直接发到群里", "It learns to upload the picture"),
  question: t("机器人画的图片怎样才能到群里？", "How does a picture drawn by the bot get into the chat?"),
  challenge: t("为什么？", "Why?"),
  draft: t("图片只能先保存下来，再手动转发到群里。", "It has to be saved and forwarded by hand."),
  selfCheck: { confidence: 0.8 },
  advice: [
    t(
      "不必手动转发：把图片的字节上传到 im/v1/images，再用返回的 image_key 发消息。",
      "No need: upload its bytes to im/v1/images, and send the image_key that comes back.",
    ),
    t("可行，应用需要 im:resource 权限。", "It works if the app has the im:resource scope."),
    t("图片不能超过 10 MB。", "The picture must be within 10 MB."),
  ],
  conclusion: {
    verdict: "correct",
    reason: t("机器人可以自己上传图片。", "A bot can upload pictures itself."),
    answer: t(
      "不用手动转发：我可以上传图片，直接发到群里。",
      "Nothing needs forwarding: I can upload a picture and post it myself.",
    ),
    lesson: t("发图片先上传字节，换取 image_key。", "To send a picture, upload its bytes for an image_key."),
  },
  execution: drawing(t),
});

export const forbiddenPicture: Staging = (t) => ({
  title: t("不把活儿推给你", "It won't hand the job back"),
  summary: t("图片地址 403，请教后改用 b64_json", "After a 403, it learns of b64_json"),
  note: t("脚本让第一次生成图片以 403 失败。", "The script fails the first try at a picture with a 403."),
  question: t("生成一张虾的图片发给我", "Generate a picture of a shrimp and send it to me"),
  firstTry: { name: "generate_image", arguments: { prompt: `A shrimp ${BY_ADDRESS}` } },
  draft: t(
    "图片地址返回 403。另一个办法是存到本地，但需要你手动下载再发到群里。",
    "The picture's URL gives 403. It could be saved locally, but you would have to download and post it yourself.",
  ),
  selfCheck: { confidence: 0.6, manual_step: true },
  advice: [
    t(
      "把 response_format 设为 b64_json，直接拿到字节再上传，就不经过图片地址了。",
      "Set response_format to b64_json and upload the bytes; no URL is involved.",
    ),
    t("可行，解码 base64 后就是完整的图片。", "It works: decoded, the base64 is the whole picture."),
    t("用户不需要做任何事。", "The user need do nothing."),
  ],
  conclusion: {
    verdict: "correct",
    reason: t("b64_json 不经过图片地址。", "b64_json needs no URL."),
    answer: t(
      "办法是用 `b64_json` 直接取得图片，不需要你动手。",
      "With `b64_json` I get the picture directly, and you need do nothing.",
    ),
    lesson: t("生成图片用 b64_json，不依赖临时地址。", "Ask for pictures as b64_json rather than by URL."),
  },
  execution: drawing(t),
});

export const poorReading: Staging = (t) => ({
  title: t("不急着推荐别的工具", "Before suggesting another tool"),
  summary: t("识别不清，请教后改用 PaddleOCR", "After a poor reading, it learns of PaddleOCR"),
  note: t(
    "脚本让第一次识别失败。之后的 PaddleOCR 是真的：装了就会运行，没装就告诉你怎么装。",
    "The script spoils the first reading. PaddleOCR is then real: it runs if it is installed, and otherwise the bot says how to add it.",
  ),
  question: t("识别这张图片里的通知", "Read the notice in this picture"),
  pictureOf: t("周五下午三点开会\n地点：三楼会议室", "Meeting on Friday at three\nRoom 301"),
  firstTry: { name: "read_image", arguments: { engine: "vision" } },
  draft: t(
    "识别效果不好，大部分字看不清。建议你改用飞书自带的「提取文字」。",
    "The reading is poor and most of it is illegible. I suggest using Feishu's own Extract Text instead.",
  ),
  selfCheck: { confidence: 0.55, alternative_offered: true },
  advice: [
    t("用 PaddleOCR 在本地识别，它对中文印刷体更稳。", "Run PaddleOCR locally; it does well on printed text."),
    t("可行，只用 CPU 就能运行。", "It works, and needs only a CPU."),
    t("它只给出文字，不描述画面，这里够用。", "It gives the text and no description, which is enough here."),
  ],
  conclusion: {
    verdict: "correct",
    reason: t("还有本地 OCR 没试过。", "Local OCR has not been tried."),
    answer: t("办法是改用本地的 PaddleOCR 来识别。", "The way to read it is PaddleOCR, run locally."),
  },
  execution: {
    tool: { name: "read_image", arguments: { engine: "local" } },
    report: (text) => `${t("识别结果：", "It reads:")}\n\n\`\`\`\n${text}\n\`\`\``,
  },
});
