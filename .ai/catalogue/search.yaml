# Who searches the web, in order of priority. docs/search.md explains every field.
# Those with settings of their own come first, since nobody sets them up for anything else.
search:
  - id: bocha
    settings: BOCHA
    base_url: https://api.bochaai.com
    path: /v1/web-search
    request: { query: "{query}", count: 8, summary: true }
    reply:
      results: data.webPages.value
      title: [name]
      date: [datePublished]
      text: [summary, snippet]
    price: 0.036
    errors:
      - { kind: arrears, status: 403 }

  - id: tavily
    settings: TAVILY
    base_url: https://api.tavily.com
    path: /search
    query_length: 400
    request: { query: "{query}", max_results: 8, search_depth: basic }
    reply: { results: results, date: [published_date], text: [content] }
    # One credit, as it is priced beyond the free ones.
    price: 0.056
    errors:
      - { kind: arrears, status: 432 }
      - { kind: arrears, status: 433 }

  - id: searxng
    settings: SEARXNG
    needs_key: false
    method: GET
    path: /search
    request: { q: "{query}", format: json }
    reply: { results: results, date: [publishedDate], text: [content] }
    price: 0
    remedy:
      en: In its settings.yml, search.formats must list json.
      zh: 它的 settings.yml 里，search.formats 必须包含 json。

  - id: deepseek
    provider: deepseek
    path: /v1/tools/search
    query_length: 128
    request: { query: "{query}", count: 8 }
    reply: { results: results, text: [summary, snippet] }
    price: 0.005

  - id: kimi
    provider: moonshot
    path: /tools/search
    request: { text_query: "{query}", limit: 8 }
    reply: { results: search_results, text: [snippet] }
    price: 0.014
    free_when_empty: true

  # These two have no plain endpoint: a model searches, which is slower and costs tokens too.
  - id: ark
    provider: ark
    path: /responses
    seconds: 40
    request:
      model: "{model}"
      input: "Search the web once for the query below. Report briefly what each page says on it, and cite every page.\n\n{query}"
      # Each keyword is billed as a search.
      tools: [{ type: web_search, limit: 8, max_keyword: 1 }]
      thinking: { type: disabled }
      store: false
    reply:
      results: output.content.annotations
      date: [publish_time]
      text: [summary]
      summary: output.content.text
      searches: usage.tool_usage.web_search
    price: 0.004
    remedy:
      en: Activate 联网内容插件 in the Ark console.
      zh: 请在方舟控制台开通「联网内容插件」。

  - id: dashscope
    provider: dashscope
    path: /responses
    seconds: 40
    request:
      model: "{model}"
      input: "Search the web once for the query below. Report briefly what each page says on it, with its title, date and full address.\n\n{query}"
      tools: [{ type: web_search }]
      reasoning: { effort: low }
      store: false
    reply:
      results: output.action.sources
      summary: output.content.text
      searches: usage.x_tools.web_search.count
    price: 0.004
