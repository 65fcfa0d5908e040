export interface ChatFunction {
  /** Letters, digits, `_` and `-`, at most 64: OpenAI refuses any other. */
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

export interface FunctionCall {
  name: string;
  input: unknown;
}

/** A request for one function call, apart from how any server wants it worded. */
export interface Conversation {
  instructions: string;
  request: string;
  steps: { call: FunctionCall; result: string }[];
  functions: ChatFunction[];
}

export interface TokenUsage {
  inputTokens: number;
  outputTokens: number;
}
