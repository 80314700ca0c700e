# Who serves the models, and how each one's API differs. docs/advisors.md explains every field.
# No provider is ever sent a temperature, a tool_choice, a JSON schema or the developer role: some refuse each.
providers:
  - id: ark
    settings: ARK
    base_url: https://ark.cn-beijing.volces.com/api/v3
    domains: [volces.com]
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
    domains: [dashscope.aliyuncs.com, dashscope-intl.aliyuncs.com, maas.aliyuncs.com]
    fast_model: qwen3.8-flash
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
    domains: [moonshot.cn, moonshot.ai]
    fast_model: kimi-k3.1-pro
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

  # Reached only through its command-line tool, which reports errors in words.
  - id: anthropic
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
