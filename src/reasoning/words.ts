import type { Phrase } from "../support/language.ts";
import type {
  Capability,
  Confidence,
  ConsultationStatus,
  Materiality,
  Stance,
  Standing,
  TaskStatus,
  Trigger,
} from "../vocabulary/reasoning.ts";
import type { AvailabilityStatus } from "./availability.ts";
import type { Plan } from "./plan.ts";
import type { Evidence, Kind } from "./records.ts";

const say = (zh: string, en: string): Phrase => ({ zh, en });

/** What people read in place of each stored name. */
export const WORDS = {
  kind: {
    assessment: say("评估", "Assessment"),
    plan: say("计划", "Plan"),
    consultation: say("请教", "Consultation"),
    disagreement: say("分歧", "Disagreement"),
    resolution: say("裁定", "Resolution"),
    conclusion: say("结论", "Conclusion"),
    validation: say("验证", "Validation"),
    attempt: say("尝试", "Attempt"),
  } satisfies Record<Kind, Phrase>,
  materiality: {
    trivial: say("极低", "trivial"),
    low: say("低", "low"),
    material: say("重要", "material"),
    high: say("很重要", "high"),
    critical: say("关键", "critical"),
  } satisfies Record<Materiality, Phrase>,
  confidence: {
    low: say("低", "low"),
    medium: say("中", "medium"),
    high: say("高", "high"),
  } satisfies Record<Confidence, Phrase>,
  capability: {
    independent_reasoning: say("独立推理", "independent reasoning"),
    code_review: say("代码审查", "code review"),
    architecture_review: say("架构评审", "architecture review"),
    security_review: say("安全审查", "security review"),
    vision: say("看图", "vision"),
  } satisfies Record<Capability, Phrase>,
  trigger: {
    explicit_request: say("用户要求请教", "asked to consult"),
    user_challenge: say("用户质疑", "user challenge"),
    low_confidence: say("把握不足", "low confidence"),
    manual_step: say("需要用户手动操作", "manual step"),
    cannot_solve: say("无法解决", "cannot solve"),
    alternative_offered: say("改推其他方案", "alternative offered"),
    needs_human: say("需要人工协助", "needs a person"),
  } satisfies Record<Trigger, Phrase>,
  evidence: {
    message: say("消息", "message"),
    tool_run: say("工具运行", "tool run"),
    record: say("记录", "record"),
    document: say("文档", "document"),
    file: say("文件", "file"),
    test: say("测试", "test"),
    command: say("命令", "command"),
    runtime: say("运行现象", "runtime"),
    prior_external_opinion: say("外部意见", "outside opinion"),
  } satisfies Record<Evidence["kind"], Phrase>,
  availability: {
    available: say("可用", "available"),
    not_configured: say("未配置", "not configured"),
    unavailable: say("不可用", "unavailable"),
    disabled: say("未启用", "disabled"),
    temporarily_failed: say("暂时故障", "temporarily failed"),
    rate_limited: say("被限流", "rate limited"),
  } satisfies Record<AvailabilityStatus, Phrase>,
  outcome: {
    consult: say("请教顾问", "consult"),
    decide_locally: say("自行判断", "decide locally"),
    reuse_prior: say("沿用已有结论", "reuse a prior conclusion"),
  } satisfies Record<Plan["outcome"], Phrase>,
  consultation: {
    completed: say("已答复", "answered"),
    timeout: say("超时", "timed out"),
    unavailable: say("无法连接", "unavailable"),
    error: say("出错", "error"),
    rate_limited: say("被限流", "rate limited"),
    auth_failed: say("密钥或账户有问题", "access refused"),
    malformed: say("回复不完整", "malformed reply"),
    empty: say("回复为空", "empty reply"),
    filtered: say("被内容审核拦截", "filtered"),
    no_answer: say("它也不知道", "did not know"),
    not_actionable: say("没有可行方案", "nothing actionable"),
    needs_human: say("需要登录或验证码", "needs a person"),
    cancelled: say("已取消", "cancelled"),
  } satisfies Record<ConsultationStatus, Phrase>,
  stance: {
    supports: say("支持", "supports"),
    opposes: say("反对", "opposes"),
    alternative: say("另有方案", "offers an alternative"),
    inconclusive: say("立场未定", "inconclusive"),
  } satisfies Record<Stance, Phrase>,
  standing: {
    open: say("待计划", "open"),
    planned: say("已计划", "planned"),
    disputed: say("有分歧", "disputed"),
    concluded: say("已有结论", "concluded"),
    validated: say("已验证", "validated"),
    validation_failed: say("验证未通过", "validation failed"),
  } satisfies Record<Standing, Phrase>,
  task: {
    running: say("进行中", "running"),
    waiting_user: say("等待用户", "waiting for the user"),
    done: say("已完成", "done"),
    cancelled: say("已停止", "stopped"),
    failed: say("失败", "failed"),
    expired: say("已过期", "expired"),
  } satisfies Record<TaskStatus, Phrase>,
};
