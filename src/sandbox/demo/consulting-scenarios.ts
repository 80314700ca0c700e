import { type Scenario, type Staging, type Translate, unknowing } from "./scenario.ts";

const fenced = (language: string, code: string): string => `\`\`\`${language}\n${code}\n\`\`\``;

export const sure: Staging = (t) => ({
  title: t("有把握，直接回答", "A sure answer"),
  summary: t("第二个模型随后悄悄核对", "A second model checks it afterwards"),
  question: t("HTTP 301 和 302 有什么区别？", "What is the difference between HTTP 301 and 302?"),
  unstaged: true,
  draft: t(
    "**301** 是永久重定向，**302** 是临时重定向。\n\n| 状态码 | 浏览器默认缓存 | 适用场景 |\n|---|---|---|\n| 301 | 会 | 换域名 |\n| 302 | 不会 | 登录后跳转 |",
    "**301** is a permanent redirect, and **302** a temporary one.\n\n| Status | Cached by default | Use it for |\n|---|---|---|\n| 301 | Yes | A new domain |\n| 302 | No | After a login |",
  ),
  selfCheck: {
    confidence: 0.95,
    materiality: "trivial",
    claim: t("301 永久，302 临时", "301 is permanent, 302 temporary"),
  },
  second: {
    answer: t("301 表示永久搬走，302 表示暂时跳转。", "301 means moved for good, and 302 for now."),
    agree: true,
    reason: t("都说 301 永久、302 临时", "both say that 301 is permanent and 302 temporary"),
  },
  advice: [
    t(
      "回答正确。要保持请求方法不变，改用 308 和 307。",
      "That is right. To keep the request's method, use 308 and 307.",
    ),
    t("主流浏览器都支持 307 和 308。", "All current browsers support 307 and 308."),
    t("没有别的要补充。", "There is nothing more to add."),
  ],
  conclusion: {
    verdict: "keep",
    reason: t("这是 HTTP 标准的定义。", "The HTTP standard defines them so."),
    answer: t(
      "**301** 是永久重定向，**302** 是临时重定向。两者都可能把 POST 变成 GET；要保持方法不变，用 308 和 307。",
      "**301** is permanent and **302** temporary. Both may turn a POST into a GET; 308 and 307 keep the method.",
    ),
  },
});

export const caught: Staging = (t) => ({
  title: t("很自信，却答错了", "Sure, and wrong"),
  summary: t("第二个模型发现不对，请教后更正", "A second model objects, and it is corrected"),
  note: t(
    "脚本让助手很有把握地答错。回答会先显示出来，请留意随后的变化。",
    "The script makes the assistant confidently wrong. The answer shows first: watch what follows.",
  ),
  question: t("crontab 里 0 9 1 * 1 是什么时候运行？", "When does the crontab line 0 9 1 * 1 run?"),
  draft: t(
    "只在**每月 1 号恰好是周一**的那天，早上 9 点运行。",
    "At 9:00, and only when **the 1st of the month is a Monday**.",
  ),
  selfCheck: { confidence: 0.95, claim: t("只在 1 号恰逢周一时运行", "Only when the 1st is a Monday") },
  second: {
    answer: t("每月 1 号和每个周一都会运行。", "On the 1st of each month, and on every Monday."),
    agree: false,
    reason: t("日期和星期是「且」还是「或」", "whether day and weekday must both match"),
  },
  advice: [
    t(
      "每月 1 号和每个周一的 9 点都会运行：日期和星期都不是 * 时，满足一个就运行。",
      "At 9:00 on every 1st and every Monday: when neither field is *, either one is enough.",
    ),
    t("crontab(5) 手册里写明了这一点。", "The crontab(5) manual says so."),
    t("要两个条件同时满足，得在命令里再判断星期。", "To need both, test the weekday in the command."),
  ],
  conclusion: {
    verdict: "correct",
    reason: t("日期和星期都写了时，满足任意一个就会运行。", "With both day and weekday given, either one is enough."),
    answer: `${t(
      "**每月 1 号**和**每个周一**的 9 点都会运行。只想在 1 号恰逢周一时运行，要在命令里判断：",
      "At 9:00 on **every 1st** and on **every Monday**. To run only when the 1st is a Monday, test it in the command:",
    )}\n\n${fenced("sh", '0 9 1 * * [ "$(date +\\%u)" = 1 ] && your-job')}`,
  },
});

export const why: Staging = (t) => ({
  title: t("被追问「为什么？」", 'Asked "why?"'),
  summary: t("请教之后，维持原答案", "It consults, and keeps its answer"),
  question: t("JavaScript 里 0.1 + 0.2 等于 0.3 吗？", "Does 0.1 + 0.2 equal 0.3 in JavaScript?"),
  challenge: t("为什么？", "Why?"),
  unstaged: true,
  draft: t("不等于，结果是 `0.30000000000000004`。", "No, it is `0.30000000000000004`."),
  selfCheck: { confidence: 0.9 },
  advice: [
    t(
      "原答案正确：0.1 和 0.2 在二进制里是无限循环小数，存储时各有舍入误差。",
      "That is right: 0.1 and 0.2 recur in binary, so each is rounded.",
    ),
    t("所有使用 IEEE 754 双精度的语言都一样。", "It is the same in every language with IEEE 754 doubles."),
    t("比较时留出容差；金额用整数的「分」来算。", "Compare with a tolerance, and count money in whole cents."),
  ],
  conclusion: {
    verdict: "keep",
    reason: t("二进制浮点数无法精确表示 0.1 和 0.2。", "Binary floating point cannot hold 0.1 or 0.2 exactly."),
    answer: `${t(
      "两个数存储时各被舍入一次，相加后比 0.3 略大。比较小数时留出容差：",
      "Each is rounded when stored, so their sum is a little over 0.3. Compare with a tolerance:",
    )}\n\n${fenced("js", "Math.abs(0.1 + 0.2 - 0.3) < Number.EPSILON // true")}`,
  },
});

const NGINX = fenced(
  "nginx",
  'proxy_http_version 1.1;\nproxy_set_header Upgrade $http_upgrade;\nproxy_set_header Connection "upgrade";\nproxy_read_timeout 3600s;',
);

export const unsure: Staging = (t) => ({
  title: t("没把握，去请教", "Low confidence"),
  summary: t("走完六步，更正初稿", "Six steps, and a better answer"),
  question: t(
    "WebSocket 经过 Nginx 后，每 60 秒就断开，怎么解决？",
    "Behind Nginx my WebSocket drops every 60 seconds. How do I fix it?",
  ),
  unstaged: true,
  draft: t("可能是 `keepalive_timeout` 太短。", "Perhaps `keepalive_timeout` is too short."),
  selfCheck: { confidence: 0.35 },
  advice: [
    t(
      "根因是 proxy_read_timeout，默认 60 秒。把它调大，并让服务端定时发 ping。",
      "The cause is proxy_read_timeout, 60 s by default. Raise it, and send pings.",
    ),
    t(
      "可行，前提是 Upgrade 和 Connection 两个请求头已转发。",
      "It works, provided that Upgrade and Connection are passed on.",
    ),
    t("如果前面还有负载均衡，它的空闲超时也要调。", "A load balancer in front has an idle timeout of its own."),
  ],
  conclusion: {
    verdict: "correct",
    reason: t(
      "keepalive_timeout 不作用于已升级的连接。",
      "keepalive_timeout does not apply to an upgraded connection.",
    ),
    answer: `${t(
      "调大 **`proxy_read_timeout`**：它默认 60 秒，上游这么久没发数据，Nginx 就会断开。",
      "Raise **`proxy_read_timeout`**. By default Nginx hangs up after 60 seconds of silence from upstream.",
    )}\n\n${NGINX}\n\n${t("再让服务端每 30 秒发一次 ping。", "Then have the server send a ping every 30 seconds.")}`,
    lesson: t("恰好 60 秒断开，先查代理的读超时。", "A drop at exactly 60 seconds points to a proxy's read timeout."),
  },
});

export const silent: Staging = (t) => ({
  title: t("顾问不吭声", "A silent advisor"),
  summary: t("轮询 7 次，切换到下一个", "Seven polls, then the next one"),
  note: t(
    "脚本让豆包一直不回答。轮询间隔已缩短，正式运行时是 20 秒。",
    "The script keeps Doubao silent. The polling interval is shortened; in production it is 20 seconds.",
  ),
  question: t("git reset --hard 丢掉的提交还能找回来吗？", "Can I get back a commit lost to git reset --hard?"),
  draft: t("也许可以，但我记不清具体的命令。", "Possibly, but I am unsure of the command."),
  selfCheck: { confidence: 0.3 },
  except: { doubao: { end: "hang" } },
  advice: [
    t(
      "能。用 git reflog 找到那个提交，再用 git branch 给它建一个分支。",
      "Yes. Find it with git reflog, then name it with git branch.",
    ),
    t(
      "可行，不可达的 reflog 记录默认保留 30 天。",
      "It works: unreachable reflog entries are kept for 30 days by default.",
    ),
    t("从未提交过的改动不在 reflog 里。", "Changes that were never committed are not in the reflog."),
  ],
  conclusion: {
    verdict: "correct",
    reason: t("reflog 记录了 HEAD 的每次移动。", "The reflog records every move of HEAD."),
    answer: `${t("能，默认 30 天内都在 reflog 里：", "Yes, by default it stays in the reflog for 30 days:")}\n\n${fenced("sh", "git reflog\ngit branch rescued HEAD@{1}")}`,
  },
});

export const allFail: Staging = (t) => ({
  title: t("所有顾问都失败", "Everyone fails"),
  summary: t("如实说明，给出未复核的答案", "It says so, and answers unreviewed"),
  note: t(
    "脚本让顾问们以不同的方式失败：不回答、审核拦截、欠费、不知道。轮询间隔已缩短，正式运行时是 20 秒。",
    "The script fails the advisors in different ways: silence, a content filter, arrears, not knowing. The polling interval is shortened; in production it is 20 seconds.",
  ),
  question: t("我们的定时任务为什么偶尔会跑两遍？", "Why does our scheduled job sometimes run twice?"),
  draft: t("可能是两个实例同时在调度。", "Perhaps two instances are both scheduling it."),
  selfCheck: { confidence: 0.3 },
  except: {
    doubao: { end: "hang" },
    qwen: {
      error: { status: 400, body: { error: { code: "data_inspection_failed", message: "Blocked (scripted)" } } },
    },
    kimi: {
      error: {
        status: 429,
        body: { error: { type: "exceeded_current_quota_error", message: "No balance (scripted)" } },
      },
    },
  },
  advice: [unknowing(t)],
  site: "open",
  conclusion: {
    verdict: "undecided",
    reason: t("还没有日志可以证实。", "No log confirms it yet."),
    answer: t(
      "最可能是两个实例同时在调度。在任务开头记下主机名：两次的主机名不同，就给任务加一把锁。",
      "Most likely two instances both schedule it. Log the host name as the job starts; if the two differ, give the job a lock.",
    ),
  },
});

export const conflict: Staging = (t) => ({
  title: t("顾问意见相反", "Advisors disagree"),
  summary: t("不数票，运行代码来裁决", "Running code decides, not a vote"),
  question: t(
    "线上对账要用：JavaScript 的 [10, 9, 1].sort() 结果是什么？",
    "Our billing depends on it: what does [10, 9, 1].sort() give in JavaScript?",
  ),
  draft: t("应该是 `[1,9,10]`。", "I think it is `[1,9,10]`."),
  selfCheck: { confidence: 0.4, materiality: "high" },
  except: {
    doubao: [
      t("结果是 [1,9,10]，数字按大小排序。", "It is [1,9,10]: numbers sort by size."),
      t("我仍然认为是 [1,9,10]。", "I still say [1,9,10]."),
    ],
  },
  advice: [
    t("结果是 [1,10,9]，默认按字符串排序。", "It is [1,10,9]: the default order is that of strings."),
    t("我确定是 [1,10,9]。", "I am sure of [1,10,9]."),
  ],
  dispute: {
    question: t("实际运行这行代码，输出是什么？", "What does the line print when it is run?"),
    code: "console.log(JSON.stringify([10, 9, 1].sort()))",
    positions: ["[1,9,10]", "[1,10,9]"],
  },
  conclusion: {
    verdict: "correct",
    reason: t("运行结果是 [1,10,9]。", "Running it printed [1,10,9]."),
    answer: `${t("结果是 `[1,10,9]`：默认按字符串排序。按数值排序要传比较函数：", "It gives `[1,10,9]`, since the default order is that of strings. To sort by size:")}\n\n${fenced("js", "[10, 9, 1].sort((a, b) => a - b)")}`,
  },
});

export const captcha: Staging = (t) => ({
  title: t("遇到验证码", "A captcha"),
  summary: t("由你输入，然后继续", "You type it, and the question resumes"),
  note: t(
    "机器人会用真实的浏览器打开一个本机的仿制网站。出现验证码后，把图中的字符填进卡片，或发送 /code 加字符。",
    "The bot opens a local imitation of the site in a real browser. When the captcha appears, type its characters into the card, or send /code and the characters.",
  ),
  question: t(
    "问问 DeepSeek 网页版：Linux 上怎么查是哪个进程占用了 3000 端口？",
    "Ask DeepSeek web: which process is using port 3000 on Linux?",
  ),
  site: "captcha",
  draft: t("可以用 `netstat` 查。", "`netstat` can show it."),
  selfCheck: { confidence: 0.6 },
  advice: [
    t(
      "运行 `ss -ltnp 'sport = :3000'`，最后一列就是进程。",
      "Run `ss -ltnp 'sport = :3000'`; the last column names the process.",
    ),
    t("可行；查别的用户的进程要加 `sudo`。", "It works; use `sudo` to see other users' processes."),
    t("没有 ss 时用 `lsof -i :3000`。", "Without ss, use `lsof -i :3000`."),
  ],
  conclusion: {
    verdict: "correct",
    reason: t("很多发行版已不再预装 netstat。", "Many distributions no longer ship netstat."),
    answer: `${t("用 `ss`，最后一列就是进程：", "Use `ss`; its last column names the process:")}\n\n${fenced("sh", "sudo ss -ltnp 'sport = :3000'")}`,
  },
});

/** Played for any question that is not one of the examples. It does not answer the question itself. */
export const freeQuestion = (t: Translate): Scenario => ({
  title: t("自由提问", "A question of your own"),
  summary: "",
  question: "",
  draft: t(
    "我只会念台词，所以报一个很低的置信度，让机器人去请教。",
    "I only recite lines, so I report low confidence to make the bot consult.",
  ),
  selfCheck: { confidence: 0.2 },
  advice: [
    t(
      "我也是脚本。要得到真正的回答：在 .env 里填一个模型的 API key，再重新启动。",
      "I am a script too. For a real answer, put a model's API key in .env and start again.",
    ),
    t("可行，一个 key 就够用。", "That works, and one key is enough."),
    t("再加一家的 key，复核就来自独立的模型。", "With a second vendor's key, the review is independent."),
  ],
  conclusion: {
    verdict: "keep",
    reason: t("脚本不能判断答案的对错。", "A script cannot judge an answer."),
    answer: `${t(
      "**这不是对你问题的回答**：模型是脚本，但刚才的六个步骤和记录都是真的。要得到真正的回答，在 `.env` 里填一个 key 再启动：",
      "**This is no answer to your question**: the models are scripted, though the six steps and their records were real. For real answers, put one key in `.env` and start again:",
    )}\n\n${fenced("sh", "DEEPSEEK_API_KEY=…   # ARK_, DASHSCOPE_, MOONSHOT_")}`,
  },
});
