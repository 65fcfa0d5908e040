import { failureOf } from '../transport/model-server.js';
import { type Dialect, nextDialect } from './chat-dialect.js';

/** Every feature that is given up, in order, for a server that keeps making one complaint. */
function givenUp(status: number, complaint: string) {
  let dialect: Dialect = new Set();
  for (let next; (next = nextDialect(dialect, failureOf('chat', status, complaint)));) {
    dialect = next;
  }
  return [...dialect];
}

it.each([
  [
    'OpenAI',
    400,
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    'maxTokens',
  ],
  [
    'OpenAI',
    400,
    "Unsupported value: 'messages[0].role' does not support 'system' with this model.",
    'systemRole',
  ],
  ['Ollama', 400, 'stablelm2:latest does not support tools', 'tools'],
  ['Ollama', 500, "error parsing tool call: raw='{', err=unexpected end of JSON input", 'tools'],
  ['llama.cpp', 500, 'tools param requires --jinja flag', 'tools'],
  ['llama.cpp', 500, 'Jinja Exception: Conversation roles must alternate', 'systemRole'],
  ['llama.cpp', 500, 'Failed to parse tool call arguments as JSON', 'tools'],
  ['llama.cpp', 500, 'Failed to parse input at pos 12: </think>', 'tools'],
  ['llama.cpp', 500, 'The model produced output that does not match the expected format', 'tools'],
  ['vLLM', 400, 'max_tokens=4096 cannot be greater than max_model_len=2048.', 'outputLimit'],
  ['vLLM', 400, '"auto" tool choice requires --enable-auto-tool-choice', 'toolChoice'],
  [
    'vLLM',
    400,
    "This model's maximum context length is 6048 tokens. However, you requested 6616 tokens (568 in the messages, 6048 in the completion).",
    'outputLimit',
  ],
  ['Gemini', 400, 'Function call is missing a thought_signature', 'tools'],
])('answers %s\'s %i "%s" by giving up %s', (_, status, complaint, feature) => {
  expect(givenUp(status, complaint)[0]).toBe(feature);
});

it('gives up tool_choice, then tools, then trying, for a server that gives no reason', () => {
  expect(givenUp(400, 'Bad Request')).toEqual(['toolChoice', 'tools']);
});

it.each([
  [401, 'This key may not use tools'],
  [404, 'model "tool-model" not found'],
  [503, 'The tool parser is loading'],
])('gives up nothing after %i "%s"', (status, complaint) => {
  expect(givenUp(status, complaint)).toEqual([]);
});
