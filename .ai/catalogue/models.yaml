# Prices are yuan for a million tokens, as listed for mainland China in December 2026.
models:
  - id: doubao-seed-2-1-lite-260915
    provider: ark
    vision: true
    price: { input: 0.8, cached: 0.16, output: 2.7 }

  - id: doubao-seed-2-1-turbo-260628
    provider: ark
    vision: true
    price: { input: 3, cached: 0.6, output: 15 }

  - id: doubao-seed-2-1-pro-260915
    provider: ark
    vision: true
    price: { input: 6, cached: 1.2, output: 30 }

  - id: doubao-seedream-5-0-flash-260915
    provider: ark
    image_price: 0.12
    fields: { size: 2K }

  - id: qwen3.8-flash
    provider: dashscope
    vision: true
    price: { input: 0.8, cached: 0.1, output: 2.7 }
    # In JSON mode its answer can contradict the thinking before it, so that mode is only for when it does not think.
    thinking: &qwen3
      off: { enable_thinking: false }
      brief: { enable_thinking: true, reasoning_effort: low, preserve_thinking: true, response_format: { type: text } }
      full:
        { enable_thinking: true, reasoning_effort: medium, preserve_thinking: true, response_format: { type: text } }

  - id: qwen3.8-max
    provider: dashscope
    vision: true
    price: { input: 12, cached: 1.5, output: 36 }
    thinking: *qwen3

  - id: qwen4-max
    provider: dashscope
    vision: true
    price: { input: 10, cached: 0.5, output: 30 }
    # enable_thinking is on its way out for this generation.
    thinking:
      off: { reasoning_effort: none }
      brief: { reasoning_effort: low }
      full: { reasoning_effort: high }

  - id: qwen3-asr-flash
    provider: dashscope
    # $0.000032 a second, from anomalyco/models.dev. Its 10 MB may count the base64, which is a third larger.
    speech: { route: chat, seconds: 300, megabytes: 7, price: 0.00022 }

  # Being retired. It keeps its price for those who still name it.
  - id: kimi-k2.6
    provider: moonshot
    vision: true
    price: { input: 6.5, cached: 1.1, output: 27 }
    # It has no levels: thinking is long or absent.
    thinking:
      off: { thinking: { type: disabled } }
      brief: { thinking: { type: disabled } }
      full: { thinking: { type: enabled } }

  - id: kimi-k3
    provider: moonshot
    vision: true
    price: { input: 20, cached: 2, output: 100 }
    # It always thinks, at max unless told otherwise.
    thinking: &kimi3
      off: { reasoning_effort: low }
      brief: { reasoning_effort: low }
      full: { reasoning_effort: high }

  - id: kimi-k3.1-pro
    provider: moonshot
    vision: true
    price: { input: 13, cached: 1.3, output: 68 }
    thinking: *kimi3

  # DeepSeek's are peak prices. Other hours cost half, so the budget errs on the safe side.
  - id: deepseek-flash
    provider: deepseek
    vision: true
    price: { input: 2, cached: 0.04, output: 8 }

  - id: deepseek-v4-pro
    provider: deepseek
    price: { input: 9, cached: 0.3, output: 27 }

  # The prices below are from anomalyco/models.dev unless noted. Dollars are converted at 6.7 yuan, the rate that it
  # gives for 19 October 2026. Surcharges for very long prompts are left out.

  # The mainland list price, as docs.laozhang.ai quotes it on 9 December 2026.
  - id: glm-5.4
    provider: zhipu
    price: { input: 8, cached: 2, output: 28 }
    # It always thinks, at max unless told otherwise.
    thinking: &always
      off: { reasoning_effort: low }
      brief: { reasoning_effort: low }
      full: { reasoning_effort: high }

  - id: glm-5.3-flash
    provider: zhipu
    vision: true
    price: { input: 1.01, cached: 0.2, output: 3.35 } # $0.15, 0.03, 0.50 at Z.ai
    thinking: *always

  - id: MiniMax-M3.1-Flash
    provider: minimax
    price: { input: 1, cached: 0.1, output: 4 }
    thinking: *always

  - id: deepseek-ai/DeepSeek-V4-Pro
    provider: siliconflow
    price: { input: 11.66, cached: 0.97, output: 23.32 } # $1.74, 0.145, 3.48

  - id: deepseek-ai/DeepSeek-V4-Flash
    provider: siliconflow
    price: { input: 0.94, cached: 0.02, output: 1.88 } # $0.14, 0.003, 0.28

  # No source gave its price at OpenRouter.
  - id: z-ai/glm-5.4
    provider: openrouter
    thinking:
      off: { reasoning: { effort: low } }
      brief: { reasoning: { effort: low } }
      full: { reasoning: { effort: high } }

  - id: qwen/qwen3.8-flash
    provider: openrouter
    vision: true
    price: { input: 1.01, cached: 0.11, output: 3.15 } # $0.15, 0.016, 0.47
    # As at DashScope, JSON mode is only for when it does not think.
    thinking:
      off: { reasoning: { enabled: false } }
      brief: { reasoning: { effort: low }, response_format: { type: text } }
      full: { reasoning: { effort: medium }, response_format: { type: text } }

  # OpenAI's chat-completions route takes function tools only at the effort none, which Sol lacks.
  - id: gpt-6.2-sol
    provider: openai
    vision: true
    tools: false
    price: { input: 13.4, cached: 0.67, output: 67 } # $2, 0.10, 10
    thinking: *always

  - id: gpt-6-luna
    provider: openai
    vision: true
    price: { input: 0.67, cached: 0.07, output: 3.35 } # $0.10, 0.01, 0.50
    thinking:
      off: { reasoning_effort: none }
      brief: { reasoning_effort: none }
      full: { reasoning_effort: none }

  - id: claude-opus-5-5
    provider: anthropic
    vision: true
    price: { input: 26.8, cached: 1.34, output: 134 } # $4, 0.20, 20

  - id: claude-haiku-5-5
    provider: anthropic
    vision: true
    price: { input: 0.67, cached: 0.07, output: 3.35 } # $0.10, 0.01, 0.50

  - id: gemini-4-argon
    provider: gemini
    vision: true
    price: { input: 26.8, cached: 1.34, output: 134 } # $4, 0.20, 20
    thinking: *always

  # The price from 1 January 2027. Until then it costs half.
  - id: gemini-3.8-flash
    provider: gemini
    vision: true
    price: { input: 10.05, cached: 1.01, output: 50.25 } # $1.50, 0.15, 7.50
    thinking: *always
