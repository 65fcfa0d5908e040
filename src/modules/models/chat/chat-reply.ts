import { fieldsOf, itemsOf, parseJson, storable, storableText } from '../untrusted-json.js';
import type { ChatUsage, FunctionCall } from './conversation.js';

/**
 * The first call in a completion, wherever the model or its server put it. An object that names
 * no function is taken as the input of `unnamed`.
 */
export function callIn(completion: unknown, unnamed: string): FunctionCall | null {
  const choice = fieldsOf(itemsOf(fieldsOf(completion).choices)[0]);
  const message = fieldsOf(choice.message);
  const [toolCall] = itemsOf(message.tool_calls);
  if (toolCall) return asCall(toolCall, unnamed);

  const content = textOf(message.content);
  if (content.trim()) return asCall(jsonIn(content), unnamed);
  // A reasoning parser can swallow the whole reply. One that was cut short holds only drafts.
  if (choice.finish_reason === 'length') return null;
  return asCall(jsonIn(textOf(message.reasoning_content ?? message.reasoning)), unnamed);
}

/** A server that reports no usage is charged an estimate, so that budgets still bind. */
export function usageOf(request: object, completion?: unknown): ChatUsage {
  const { usage, choices } = fieldsOf(completion);
  const { prompt_tokens: input, completion_tokens: output } = fieldsOf(usage);
  return { inputTokens: countOr(input, request), outputTokens: countOr(output, choices) };
}

function countOr(reported: unknown, content: unknown): number {
  const plausible = Number.isInteger(reported) && Number(reported) >= 0 && Number(reported) < 1e8;
  if (plausible) return Number(reported);
  return content === undefined ? 0 : Math.ceil(Buffer.byteLength(JSON.stringify(content)) / 4);
}

function asCall(value: unknown, unnamed: string): FunctionCall | null {
  const outer = fieldsOf(itemsOf(value)[0] ?? value);
  const fields = fieldsOf(outer.function ?? outer);
  if (Object.keys(fields).length === 0) return null;
  if (typeof fields.name !== 'string') return { name: unnamed, input: storable(fields) };
  const given = fields.arguments ?? fields.parameters ?? {};
  const input = typeof given === 'string' ? jsonIn(given.trim() || '{}') : given;
  return input === undefined ? null : { name: storableText(fields.name), input: storable(input) };
}

function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  const texts = itemsOf(content).map((part) => fieldsOf(part).text);
  return texts.filter((text) => typeof text === 'string').join('');
}

/** JSON that stands alone, or after a think block, in a code fence, in tags or amid prose. */
function jsonIn(reply: string): unknown {
  const text = storableText(reply);
  const whole = parseJson(text);
  if (whole !== undefined) return whole;
  // Some templates open the think block themselves, so only its end shows.
  const thoughtEnd = /<\/think(?:ing)?>/.exec(text);
  if (!thoughtEnd && /^\s*<think(?:ing)?>/.test(text)) return undefined;
  const said = text.slice(thoughtEnd?.index ?? 0);
  const [, fenced = ''] = said.split(/^[ \t]*```.*$/m);
  const [, tagged = ''] = said.split(/<\/?tool_call>/);
  return objectIn(said) ?? objectIn(fenced) ?? objectIn(tagged);
}

function objectIn(text: string): unknown {
  return parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
}
