import {
  fieldsOf,
  itemsOf,
  parseJson,
  storable,
  storableText,
} from '../../../common/untrusted-json.js';
import { reportedOrEstimatedTokens } from '../transport/metering.js';
import type { FunctionCall, TokenUsage } from './conversation.js';

export const THOUGHT_END = /<\/think(?:ing)?>|\[\/THINK\]/;
export const THOUGHT_START = /^\s*<think(?:ing)?>/;

/**
 * The first call in a completion, wherever the model or its server put it. An object that names
 * no function is taken as the input of `unnamed`.
 */
export function parseFunctionCall(completion: unknown, unnamed: string): FunctionCall | null {
  const choice = fieldsOf(itemsOf(fieldsOf(completion).choices)[0]);
  const message = fieldsOf(choice.message);
  const toolCall = itemsOf(message.tool_calls)[0] ?? message.function_call;
  if (toolCall) return asCall(toolCall, unnamed);

  const content = textOf(message.content);
  const [first = '', ...after] = content.split(THOUGHT_END);
  if ((after.length > 0 ? after.join('') : first).trim()) return asCall(jsonIn(content), unnamed);
  // The whole reply can end up in the reasoning. One that was cut short holds only drafts.
  if (wasCutOff(completion)) return null;
  const thought = first.replace(THOUGHT_START, '').trim();
  return asCall(jsonIn(thought || textOf(message.reasoning_content ?? message.reasoning)), unnamed);
}

export function wasCutOff(completion: unknown): boolean {
  return fieldsOf(itemsOf(fieldsOf(completion).choices)[0]).finish_reason === 'length';
}

export function usageOf(request: object, completion?: unknown): TokenUsage {
  const { usage, choices } = fieldsOf(completion);
  const { prompt_tokens: input, completion_tokens: output, total_tokens: total } = fieldsOf(usage);
  // Gemini and xAI count reasoning only in the total.
  const beyondInput = reportedOrEstimatedTokens(Number(total) - Number(input), undefined);
  return {
    inputTokens: reportedOrEstimatedTokens(input, request),
    outputTokens: Math.max(reportedOrEstimatedTokens(output, choices), beyondInput),
  };
}

function asCall(value: unknown, unnamed: string): FunctionCall | null {
  const outer = fieldsOf(itemsOf(fieldsOf(value).tool_calls ?? value)[0] ?? value);
  const fields = fieldsOf(outer.function ?? outer);
  if (Object.keys(fields).length === 0) return null;
  const name = [fields.name, fields.tool, outer.function].find((one) => typeof one === 'string');
  if (name === undefined) return { name: unnamed, input: storable(fields[unnamed] ?? fields) };
  const input = decoded(fields.arguments ?? fields.parameters ?? fields.args ?? fields.input ?? {});
  if (input === undefined) return null;
  // A name may come with the namespace that a template gave it, or the control tokens after it.
  const bare = storableText(name).replace(/^\s*functions\.|<\|.*/gs, '');
  return { name: bare.trim(), input: storable(input) };
}

/** Arguments are JSON in a string, which some servers encode a second time. */
function decoded(given: unknown): unknown {
  return typeof given === 'string' ? decoded(jsonIn(given.trim() || '{}')) : given;
}

export function textOf(content: unknown): string {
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
  const thoughtEnd = THOUGHT_END.exec(text);
  if (!thoughtEnd && THOUGHT_START.test(text)) return undefined;
  const said = text.slice(thoughtEnd?.index ?? 0);
  const [, fenced = ''] = said.split(/^[ \t]*```.*$/m);
  const [, tagged = ''] = said.split(/<\/?tool_call>/);
  return callInTags(said) ?? objectIn(said) ?? objectIn(fenced) ?? objectIn(tagged);
}

/** Qwen's coder models write `<function=NAME>`, and a `<parameter=KEY>` for each argument. */
function callInTags(text: string): unknown {
  const [, name] = /<function=([\w.-]{1,80})>/.exec(text) ?? [];
  if (name === undefined) return undefined;
  const parameters = text.split('<parameter=').slice(1);
  const entries = parameters.map((parameter) => {
    const [key = '', value = ''] = parameter.split(/^(\w*)>|<\/parameter>/).slice(1);
    return [key, parseJson(value) ?? value.trim()] as const;
  });
  return { name, arguments: entries.length > 0 ? Object.fromEntries(entries) : objectIn(text) };
}

function objectIn(text: string): unknown {
  return parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
}
