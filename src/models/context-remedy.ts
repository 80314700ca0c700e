/** For a server that cuts long prompts. The OpenAI-compatible API has no field that asks for a larger context. */
export const WIDEN_CONTEXT =
  "Give the model a context of 32k tokens or more. Ollama has 4k on most machines: start it with OLLAMA_CONTEXT_LENGTH=32768.";
