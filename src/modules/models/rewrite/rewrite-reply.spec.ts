import { parseRewrites } from './rewrite-reply.js';

const reply = (content: unknown, ending = 'stop') => ({
  choices: [{ message: { role: 'assistant', content }, finish_reason: ending }],
});

it.each([
  ['plain lines', reply('cache port\n\n缓存端口\r\n'), ['cache port', '缓存端口']],
  ['a dressed-up list', reply('Queries:\n```\n1. "a b"\n- `c`\n```'), ['a b', 'c']],
  ['flags and versions', reply('--force flag\n2.0 changes'), ['--force flag', '2.0 changes']],
  ['what follows a thought', reply('<think>one\ntwo</think>\nthree'), ['three']],
  ['three different lines at most', reply('a\na\nb\nc\nd'), ['a', 'b', 'c']],
  ['no line that is too long', reply(`${'x'.repeat(501)}\nb`), ['b']],
  ['no line that was cut short', reply('whole\nhal', 'length'), ['whole']],
  ['an empty reply as no rewrite', reply(' \n'), []],
  ['null content as no rewrite', reply(null), []],
])('reads %s', (_, completion, rewrites) => expect(parseRewrites(completion)).toEqual(rewrites));

it.each([
  ['no choices', {}],
  ['a thought that never ends', reply('<think>one\ntwo\n')],
  ['an output limit spent on reasoning', reply('', 'length')],
  ['no words', reply('---')],
])('cannot use %s', (_, completion) => expect(parseRewrites(completion)).toBeNull());
