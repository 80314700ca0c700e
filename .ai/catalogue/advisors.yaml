# In order of priority. The first four APIs are on once their key is set; every other advisor waits for XIAREN_ENABLE.
advisors:
  - id: doubao
    title: 豆包
    english_title: Doubao
    names: [豆包, Doubao]
    provider: ark
    transport: api
    model: doubao-seed-2-1-pro-260915
    capabilities: &all [independent_reasoning, code_review, architecture_review, security_review]
    concurrency: 200

  - id: doubao-web
    title: 豆包网页版
    english_title: Doubao web
    names: [豆包网页版, 豆包網頁版, Doubao web, 豆包, Doubao]
    provider: ark
    transport: web
    capabilities: *all

  - id: qwen
    title: 千问
    english_title: Qwen
    names: [千问, 千問, 通义千问, 通義千問, 通义, 通義, Qwen, Qianwen, Tongyi]
    provider: dashscope
    transport: api
    model: qwen4-max
    capabilities: *all
    concurrency: 100

  - id: qwen-web
    title: 千问网页版
    english_title: Qwen web
    names: [千问网页版, 千問網頁版, Qwen web, 千问, 千問, 通义千问, 通義千問, 通义, 通義, Qwen, Qianwen, Tongyi]
    provider: dashscope
    transport: web
    capabilities: *all

  - id: kimi
    title: Kimi
    names: [Kimi, 月之暗面, Moonshot]
    provider: moonshot
    transport: api
    model: kimi-k3.1-pro
    capabilities: *all
    # All that the lowest account tier allows. Raise it for a higher one.
    concurrency: 1

  - id: kimi-web
    title: Kimi 网页版
    english_title: Kimi web
    names: [Kimi 网页版, Kimi 網頁版, Kimi web, Kimi, 月之暗面, Moonshot]
    provider: moonshot
    transport: web
    capabilities: *all

  - id: deepseek
    title: DeepSeek
    names: [DeepSeek, Deep Seek, 深度求索]
    provider: deepseek
    transport: api
    model: deepseek-v4-pro
    capabilities: *all
    concurrency: 500

  - id: deepseek-web
    title: DeepSeek 网页版
    english_title: DeepSeek web
    names: [DeepSeek 网页版, DeepSeek 網頁版, DeepSeek web, DeepSeek, Deep Seek, 深度求索]
    provider: deepseek
    transport: web
    capabilities: *all

  # These vendors' keys often lie in an environment for other programs, so a key alone turns nothing on.
  - id: zhipu
    title: 智谱
    english_title: Zhipu
    names: [智谱, 智譜, Zhipu, ChatGLM]
    provider: zhipu
    transport: api
    opt_in: true
    model: glm-5.4
    capabilities: *all
    concurrency: 20

  - id: minimax
    title: MiniMax
    names: [MiniMax, 稀宇]
    provider: minimax
    transport: api
    opt_in: true
    model: MiniMax-M3.1-Flash
    capabilities: *all
    concurrency: 20

  - id: siliconflow
    title: 硅基流动
    english_title: SiliconFlow
    names: [硅基流动, 矽基流動, SiliconFlow]
    provider: siliconflow
    transport: api
    opt_in: true
    model: deepseek-ai/DeepSeek-V4-Pro
    capabilities: *all
    concurrency: 20

  - id: openrouter
    title: OpenRouter
    names: [OpenRouter]
    provider: openrouter
    transport: api
    opt_in: true
    model: z-ai/glm-5.4
    capabilities: *all
    concurrency: 20

  - id: openai
    title: OpenAI
    names: [OpenAI, ChatGPT, GPT]
    provider: openai
    transport: api
    opt_in: true
    model: gpt-6.2-sol
    capabilities: *all
    concurrency: 20

  - id: anthropic
    title: Claude
    names: [Claude, Anthropic, 克劳德, 克勞德]
    provider: anthropic
    transport: api
    opt_in: true
    model: claude-opus-5-5
    capabilities: *all
    concurrency: 20

  - id: gemini
    title: Gemini
    names: [Gemini]
    provider: gemini
    transport: api
    opt_in: true
    model: gemini-4-argon
    capabilities: *all
    concurrency: 20

  - id: claude-cli
    title: Claude Code
    names: [Claude Code, Claude, 克劳德, 克勞德]
    provider: anthropic
    transport: cli
    capabilities: *all
    concurrency: 2
    command:
      executable: claude
      arguments:
        - -p
        - --output-format
        - json
        - --tools
        - ""
        - --strict-mcp-config
        - --setting-sources
        - ""
        - --no-session-persistence
        - --disable-slash-commands
      environment: [ANTHROPIC_API_KEY, CLAUDE_CODE_OAUTH_TOKEN, CLAUDE_CONFIG_DIR]
      output:
        answer: result
        failed: is_error
        input_tokens: usage.input_tokens
        output_tokens: usage.output_tokens

  - id: qwen-cli
    title: Qwen Code
    names: [Qwen Code, 千问命令行, 千問命令列]
    provider: dashscope
    transport: cli
    capabilities: *all
    concurrency: 2
    command:
      executable: qwen
      arguments: [--output-format, json, --safe-mode, --approval-mode, plan, --max-tool-calls, "0"]
      output:
        answer: result
        failed: is_error
        input_tokens: usage.input_tokens
        output_tokens: usage.output_tokens

  - id: ollama
    title: Ollama
    names: [Ollama]
    provider: ollama
    transport: api

  - id: lmstudio
    title: LM Studio
    names: [LM Studio, LMStudio]
    provider: lmstudio
    transport: api

  - id: local-llm
    title: 本地模型
    english_title: Local model
    names: [本地模型, 本機模型, local LLM]
    provider: self-hosted
    transport: api
