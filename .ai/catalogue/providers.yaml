# Who serves the models, and how each one's API differs. docs/advisors.md explains every field.
# No provider is ever sent a temperature, a tool_choice, a JSON schema or the developer role: some refuse each.
providers:
  - id: ark
    settings: ARK
    base_url: https://ark.cn-beijing.volces.com/api/v3
    # BytePlus gives the models other ids, so a key from there needs ARK_MODEL too.
    international_url: https://ark.ap-southeast.bytepluses.com/api/v3
    domains: [volces.com, bytepluses.com]
    fast_model: doubao-seed-2-1-lite-260915
    image_model: doubao-seedream-5-0-flash-260915
    thinking:
      # Disabled together with an effort is refused.
      off: { thinking: { type: disabled } }
      brief: { thinking: { type: enabled }, reasoning_effort: low }
      full: { thinking: { type: enabled }, reasoning_effort: high }
    # Without it an answer is cut at 4,000 tokens. It counts thinking too.
    fields: { max_completion_tokens: 32768 }
    replay: [reasoning_content, encrypted_content]
    errors:
      - { kind: bad_key, codes: [AuthenticationError] }
      # QuotaExceeded also stands for a full task queue, which clears by itself.
      - { kind: overloaded, codes: [QuotaExceeded], words: [queue, 排队, 队列] }
      - { kind: arrears, codes: [AccountOverdueError, SetLimitExceeded, QuotaExceeded] }
      - { kind: rate_limited, codes: [RateLimitExceeded] }
      - { kind: overloaded, codes: [ServerOverloaded, RequestBurstTooFast, InternalServiceError] }
      - { kind: unknown_model, codes: [ModelNotOpen, InvalidEndpointOrModel, AccessDenied] }
      - { kind: filtered, codes: [SensitiveContentDetected, RiskDetection] }

  - id: dashscope
    settings: DASHSCOPE
    base_url: https://dashscope.aliyuncs.com/compatible-mode/v1
    international_url: https://dashscope-intl.aliyuncs.com/compatible-mode/v1
    domains: [dashscope.aliyuncs.com, dashscope-intl.aliyuncs.com, maas.aliyuncs.com]
    fast_model: qwen3.8-flash
    # The US region lacks it.
    speech_model: qwen3-asr-flash
    replay: [reasoning_content]
    errors:
      - { kind: bad_key, codes: [invalid_api_key] }
      - { kind: arrears, codes: [Arrearage, FreeTierOnly] }
      # Despite its name, insufficient_quota is a limit on tokens a minute.
      - { kind: rate_limited, codes: [Throttling, insufficient_quota, limit_requests] }
      - { kind: unknown_model, codes: [model_not_found, access_denied] }
      - { kind: filtered, codes: [data_inspection_failed] }

  - id: moonshot
    settings: MOONSHOT
    base_url: https://api.moonshot.cn/v1
    international_url: https://api.moonshot.ai/v1
    domains: [moonshot.cn, moonshot.ai]
    fast_model: kimi-k3.1-pro
    second_model: kimi-k3
    # These are fixed for each model, and any other value is refused.
    omit: [temperature, top_p, n, presence_penalty, frequency_penalty]
    replay: [reasoning_content]
    replay_filler: " "
    errors:
      - { kind: bad_key, codes: [invalid_authentication_error, incorrect_api_key_error] }
      - { kind: arrears, codes: [exceeded_current_quota_error] }
      - { kind: arrears, status: 403, words: [balance, 余额] }
      - { kind: rate_limited, codes: [rate_limit_reached_error] }
      - { kind: overloaded, codes: [engine_overloaded_error, server_unavailable, server_error] }
      - { kind: unknown_model, codes: [resource_not_found_error, permission_denied_error] }
      - { kind: filtered, codes: [content_filter] }

  - id: deepseek
    settings: DEEPSEEK
    base_url: https://api.deepseek.com
    domains: [deepseek.com]
    fast_model: deepseek-flash
    thinking:
      off: { thinking: { type: disabled } }
      brief: { thinking: { type: enabled }, reasoning_effort: low }
      full: { thinking: { type: enabled }, reasoning_effort: high }
    replay: [reasoning_content]
    replay_filler: ""
    # Its code is invalid_request_error for nearly everything, so the status and the words decide.
    errors:
      - { kind: bad_key, codes: [authentication_error] }
      - { kind: arrears, words: [Insufficient Balance] }
      - { kind: filtered, words: [Content Exists Risk] }
      - { kind: unknown_model, words: [Model Not Exist, supported API model names] }

  - id: zhipu
    settings: ZHIPU
    base_url: https://open.bigmodel.cn/api/paas/v4
    international_url: https://api.z.ai/api/paas/v4
    domains: [bigmodel.cn, z.ai]
    fast_model: glm-5.3-flash
    replay: [reasoning_content]
    errors:
      # An empty account comes as a 429.
      - { kind: arrears, codes: ["1113"] }
      - { kind: filtered, codes: ["1301"] }

  - id: minimax
    settings: MINIMAX
    base_url: https://api.minimax.cn/v1
    international_url: https://api.minimax.io/v1
    domains: [minimax.cn, minimax.io, minimaxi.com]
    # Without it the thinking comes inside the answer, between tags.
    fields: { reasoning_split: true }
    replay: [reasoning_content]
    json_mode: false
    # The status varies: an empty account has been seen as 402, 429 and 500.
    errors:
      - { kind: bad_key, words: [invalid api key, login fail] }
      - { kind: arrears, words: [insufficient balance] }

  - id: siliconflow
    settings: SILICONFLOW
    base_url: https://api.siliconflow.cn/v1
    international_url: https://api.siliconflow.com/v1
    domains: [siliconflow.cn, siliconflow.com]
    fast_model: deepseek-ai/DeepSeek-V4-Flash
    replay: [reasoning_content]
    errors:
      - { kind: arrears, words: [balance is insufficient] }
      - { kind: unknown_model, words: [Model does not exist] }

  - id: openrouter
    settings: OPENROUTER
    base_url: https://openrouter.ai/api/v1
    domains: [openrouter.ai]
    fast_model: qwen/qwen3.8-flash
    replay: [reasoning_details]
    errors:
      - { kind: filtered, status: 403, words: [flagged] }
      - { kind: arrears, status: 403, words: [limit exceeded] }
      - { kind: unknown_model, words: [not a valid model] }

  - id: openai
    settings: OPENAI
    base_url: https://api.openai.com/v1
    domains: [api.openai.com]
    fast_model: gpt-6-luna
    errors:
      # An empty account comes as a 429.
      - { kind: arrears, codes: [insufficient_quota] }
      - { kind: unknown_model, codes: [model_not_found] }

  - id: gemini
    settings: GEMINI
    base_url: https://generativelanguage.googleapis.com/v1beta/openai
    domains: [generativelanguage.googleapis.com]
    fast_model: gemini-3.8-flash
    errors:
      # A bad key comes as a 400.
      - { kind: bad_key, words: [API key not valid, valid API key, API key expired] }

  - id: anthropic
    settings: ANTHROPIC
    base_url: https://api.anthropic.com/v1
    domains: [api.anthropic.com]
    fast_model: claude-haiku-5-5
    # Its chat-completions route ignores response_format and reasoning_effort.
    json_mode: false
    # In words, because its command-line tool gives no codes.
    errors:
      - { kind: bad_key, words: [Invalid API key, /login, authentication_error, Failed to authenticate] }
      - { kind: arrears, words: [Credit balance] }
      - {
          kind: rate_limited,
          words: [usage limit, session limit, weekly limit, rate limit, rate_limit_error, hit your],
        }
      - { kind: overloaded, words: [Overloaded] }

  - id: ollama
    settings: OLLAMA
    base_url: http://127.0.0.1:11434/v1
    self_hosted: true
    remote_models: ["-cloud", ":cloud"]

  - id: lmstudio
    settings: LMSTUDIO
    base_url: http://127.0.0.1:1234/v1
    self_hosted: true
    # It takes only json_schema or text.
    json_mode: false

  - id: self-hosted
    settings: XIAREN_LOCAL
    self_hosted: true
    json_mode: false
