import fc from 'fast-check';
import { canonicalJson } from '../../../common/hashing.js';
import { parseFunctionCall, usageOf } from './chat-reply.js';

const input = { claims: [{ text: 'Use {braces}.', quotes: ['Use {braces}.'] }] };
const bare = JSON.stringify(input);
const named = JSON.stringify({ name: 'submit_report', arguments: input });
const read = (message: object, finish_reason = 'stop') =>
  parseFunctionCall({ choices: [{ message, finish_reason }] }, 'submit_report');
const called = (given: unknown) => ({
  tool_calls: [{ function: { name: 'submit_report', arguments: given } }],
});

it.each([
  ['a call with empty content', { content: '', ...called(bare) }],
  ['arguments as an object', called(input)],
  ['fenced arguments', called(`\`\`\`json\n${bare}\n\`\`\``)],
  ['bare JSON', { content: bare }],
  ['a think block', { content: `<think>maybe {"claims": []}</think>\n${bare}` }],
  ['a think block that the template opened', { content: `so {x}</think>${named}` }],
  ['a call inside a think block', { content: `<think>${named}</think>\n` }],
  ['call tags inside a think block', { content: `So <tool_call>${named}</tool_call></think>` }],
  ['reasoning beside an empty think block', { content: '<think></think>', reasoning: bare }],
  [
    'a name with control tokens after it',
    { function_call: { name: 'submit_report<|channel|>commentary', arguments: bare } },
  ],
  ['a fence amid prose', { content: `For {you}:\n\`\`\`json\n${bare}\n\`\`\`\nDone {}` }],
  ['unparsed call tags', { content: `<tool_call>${named}</tool_call><tool_call>{}</tool_call>` }],
  ['a list of calls', { content: `[TOOL_CALLS][${named}]` }],
  ['Llama parameters', { content: JSON.stringify({ name: 'submit_report', parameters: input }) }],
  ['the older function_call', { function_call: { name: 'submit_report', arguments: bare } }],
  ['arguments encoded twice', called(JSON.stringify(bare))],
  ['a name with its namespace', { content: named.replace('submit', 'functions.submit') }],
  ['the name as a key', { content: `{"submit_report": ${bare}}` }],
  ['other words for name and arguments', { content: `{"tool": "submit_report", "args": ${bare}}` }],
  ['a message inside the content', { content: JSON.stringify(called(bare)) }],
  ['Llama function tags', { content: `<function=submit_report>${bare}</function>` }],
  [
    'Qwen parameter tags',
    {
      content: `<tool_call>\n<function=submit_report>\n<parameter=claims>\n${JSON.stringify(input.claims)}\n</parameter>\n</function>\n</tool_call>`,
    },
  ],
  ['content in parts', { content: [{ type: 'text', text: bare }] }],
  ['reasoning alone', { content: '', reasoning_content: `I will send ${bare}` }],
])('understands %s', (_, message) => {
  expect(read(message)).toEqual({ name: 'submit_report', input });
});

it.each([
  ['prose', { content: 'The port is 5432.' }, 'stop'],
  ['nothing', { content: null }, 'stop'],
  ['an unfinished thought', { content: `<think>${bare}` }, 'length'],
  ['a thought whose answer was cut off', { content: `<think>${bare}</think>` }, 'length'],
  ['a draft followed by prose', { content: `<think>${bare}</think>I cannot say.` }, 'stop'],
  ['unfinished reasoning', { content: '', reasoning: bare }, 'length'],
  ['arguments cut short', called(bare.slice(0, 20)), 'length'],
])('finds no call in %s', (_, message, finish) => {
  expect(read(message, finish)).toBeNull();
});

it('gives only what can be stored, whatever the arguments hold', () => {
  const awkward = fc.string({ unit: fc.constantFrom('\0', '\ud800', '\udc00', 'a') });
  fc.assert(
    fc.property(fc.dictionary(awkward, fc.oneof(awkward, fc.jsonValue())), (given) => {
      const stored = canonicalJson(read(called(JSON.stringify(given))));
      expect(stored).not.toMatch(/\\u0000|\\ud[89a-f]/);
    }),
    { seed: 5 },
  );
});

it('cuts off nesting that would overflow a stack', () => {
  const deep = `{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`;
  expect(canonicalJson(read(called(deep))).length).toBeLessThan(200);
});

it('estimates usage that is missing or absurd', () => {
  const request = { text: 'x'.repeat(389) };
  expect(usageOf(request)).toEqual({ inputTokens: 100, outputTokens: 0 });
  const usage = { prompt_tokens: -5, completion_tokens: 7 };
  expect(usageOf(request, { usage })).toEqual({ inputTokens: 100, outputTokens: 7 });
});

it('charges for reasoning that a server counts only in the total', () => {
  const usage = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 900 };
  expect(usageOf({}, { usage })).toEqual({ inputTokens: 100, outputTokens: 800 });
});
