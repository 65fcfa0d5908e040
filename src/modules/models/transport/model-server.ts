import { ModelFailure } from '../model-failure.js';

export type ServerRole = keyof typeof ROLES;

const MIB = 1024 * 1024;

export const ROLES = {
  chat: { path: '/chat/completions', maxReplyBytes: MIB },
  rewrite: { path: '/chat/completions', maxReplyBytes: MIB },
  embedding: { path: '/embeddings', maxReplyBytes: 16 * MIB },
  rerank: { path: '/rerank', maxReplyBytes: 4 * MIB },
} as const;

export interface ModelServer {
  role: ServerRole;
  url: string;
  key: string | undefined;
}

const TOO_LONG = [
  // llama.cpp, Ollama, LM Studio, Together and MiniMax
  /too large to process|(exceed|(larger|longer|greater) than).{0,40}context|context (size|window).{0,12} exceed/i,
  // OpenAI, vLLM, Mistral and xAI. "Request too large" is a 429, for one request over a minute's allowance.
  /request too large|max(imum)? (context|model|input|prompt) (length|size)|context.length.exceeded/i,
  // Anthropic, Bedrock, Groq and Z.ai
  /(prompt|input).{0,30} too long|reduce the length of the messages|prompt exceeds max/i,
  // Gemini, DashScope, Kimi and Text Embeddings Inference
  /input token count.{0,30} exceeds|range of input length|exceeded model token limit|must have less than \d+ tokens/i,
];

/** As OpenAI, Kimi, DashScope and Anthropic say what others say with a 402. */
const UNPAID = /insufficient_quota|exceeded_current_quota|arrearage|credit balance is too low/i;

/** Gemini and xAI answer 400 to a wrong key. */
const WRONG_KEY = /api key not valid|pass a valid api key|incorrect api key/i;

/**
 * llama.cpp and Ollama answer 500 to some requests that would fail again if they were repeated,
 * such as those that the chat template refuses or whose reply they cannot parse.
 */
const LASTING =
  /requires --jinja|unsupported param|does not support|not supported|roles must alternate|error parsing tool call|tool call parsing failed|failed to parse (tool call|input at)|output that does not match/i;

const settingOf = (role: ServerRole) => `FOOTNOTE_${role.toUpperCase()}`;

/** What an error reply means, and which setting to look at. */
export function failureOf(role: ServerRole, status: number, complaint: string): ModelFailure {
  const setting = settingOf(role);
  const failure = (kind: ModelFailure['kind'], advice: string) =>
    new ModelFailure(kind, `The ${role} server answered ${status}. ${advice}`, complaint);

  if (status < 400) return failure('refused', `Redirects are not followed: check ${setting}_URL.`);
  if (status === 401 || status === 403 || WRONG_KEY.test(complaint))
    return failure('refused', `Check ${setting}_KEY.`);
  if (status === 402 || UNPAID.test(complaint)) {
    return failure('refused', `The quota or credit of ${setting}_KEY is used up.`);
  }
  if (status === 413 || TOO_LONG.some((wording) => wording.test(complaint))) {
    return failure('too-long', `The input is too long for ${setting}_MODEL.`);
  }
  const passing = status === 408 || status === 429 || (status >= 500 && status !== 501);
  if (passing && !LASTING.test(complaint)) {
    return failure('down', `Check the server at ${setting}_URL.`);
  }
  // A gateway may answer 404 when it has no route to a server that takes tools.
  const isMissing = status === 404 && !/tool (use|choice)|tool_choice/i.test(complaint);
  const exception = role === 'rerank' ? ', unless the server is Text Embeddings Inference' : '';
  return failure(
    isMissing ? 'refused' : 'invalid',
    `Check ${setting}_MODEL, and that ${setting}_URL ends in /v1${exception}.`,
  );
}

export function unreachable(role: ServerRole, code: string): ModelFailure {
  return new ModelFailure(
    'down',
    `The ${role} server failed (${code}). Check ${settingOf(role)}_URL.`,
  );
}

export function unreadableReply(role: ServerRole, fault: string): ModelFailure {
  const setting = settingOf(role);
  return new ModelFailure(
    'unreadable',
    `The ${role} server's reply ${fault}. Check ${setting}_URL and ${setting}_MODEL.`,
  );
}
