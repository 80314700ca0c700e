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
