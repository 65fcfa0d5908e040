import { answerFromLedger, effectToken } from './effect.js';

describe('the effect ledger', () => {
  it('has one token for each step of each task', () => {
    const tokens = [
      effectToken('task-1', 0),
      effectToken('task-1', 0),
      effectToken('task-1', 1),
      effectToken('task-2', 0),
    ];
    expect(tokens.map((token) => tokens.indexOf(token))).toEqual([0, 0, 2, 3]);
  });

  it.each([
    ['succeeded', null, 'same', { status: 'succeeded', output: null }],
    ['failed', 'HTTP_422', 'same', { status: 'failed', code: 'HTTP_422' }],
    ['unknown', null, 'same', { status: 'unknown', code: 'NO_REPLY' }],
    ['absent', null, 'same', null],
    ['succeeded', null, 'other', { status: 'failed', code: 'EFFECT_TOKEN_CONFLICT' }],
    ['absent', null, 'other', { status: 'failed', code: 'EFFECT_TOKEN_CONFLICT' }],
    ['unknown', null, 'other', { status: 'unknown', code: 'EFFECT_TOKEN_CONFLICT' }],
  ] as const)(
    'holding a call that is %s (%s), answers the %s request with %j',
    (status, code, request, answer) => {
      expect(answerFromLedger({ status, code, requestSha256: 'same' }, request)).toEqual(answer);
    },
  );
});
