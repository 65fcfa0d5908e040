import { checkBundle, policyBundleIdOf } from './check-bundle.js';
import { PolicyBundle } from './policy-bundle.js';

const tool = {
  name: 'tickets.open',
  version: '1',
  description: 'Opens a ticket.',
  capability: 'tickets',
  url: 'http://127.0.0.1:9000/open',
  inputSchema: { type: 'object' },
};
const withTool = (changes) => ({ tools: [{ ...tool, ...changes }] });
const idOf = (content) => policyBundleIdOf(checkBundle(content));

describe('checking a bundle', () => {
  it('gives one id to one policy, however it is written', () => {
    expect(idOf({})).toBe(policyBundleIdOf(new PolicyBundle()));
    expect(idOf({ budgets: { maxToolCalls: 8 }, maxAttempts: 5 })).toBe(idOf({}));
    expect(idOf({ maxAttempts: 4 })).not.toBe(idOf({}));
  });

  it('keeps the schemas of a tool as written', () => {
    const inputSchema = { type: 'object', properties: { name: { type: 'string' } } };
    expect(checkBundle(withTool({ inputSchema })).tools[0].inputSchema).toEqual(inputSchema);
  });

  it.each([
    [[], 'it must be a mapping'],
    [{ maxAttempt: 3 }, 'maxAttempt is not a field of a bundle'],
    [{ maxAttempts: '3' }, 'maxAttempts must be an integer'],
    [{ budgets: { maxSteps: 0 } }, 'budgets.maxSteps must not be less than 1'],
    [{ budgets: null }, 'budgets must be an object'],
    [{ budgets: [] }, 'budgets must be an object'],
    [{ tools: [[]] }, 'each value in tools must be an object'],
    [{ highImpactScopes: 'legal' }, 'highImpactScopes must be an array'],
    [withTool({ secret: 'hunter2' }), 'tools.0.secret must be the name of a FOOTNOTE_SECRET_*'],
    [withTool({ secret: 'FOOTNOTE_ADMIN_KEY' }), 'tools.0.secret must be the name'],
    [withTool({ url: 'http://me:hunter2@127.0.0.1/' }), 'tools.0.url must be an http or https URL'],
    [withTool({ url: 'file:///tickets' }), 'tools.0.url must be an http or https URL'],
    [withTool({ timeoutMs: 300_000 }), 'tools.0.timeoutMs must be below runDeadlineMs'],
    [withTool({ version: '第一版' }), 'tools.0.version must be 1 to 50 printable ASCII'],
    [withTool({ name: 'memory_write' }), 'tools.0.name is already taken'],
    [withTool({ name: 'submit_report' }), 'tools.0.name is already taken'],
    [withTool({ inputSchema: { type: 'string' } }), 'tools.0.inputSchema must have type: object'],
    [withTool({ outputSchema: { requird: [] } }), 'unknown keyword: "requird"'],
    [withTool({ postcondition: { $async: true } }), '$async is not supported'],
  ])('refuses %j', (content, fault) => {
    expect(() => checkBundle(content)).toThrow(fault);
    expect(() => checkBundle(content)).not.toThrow('hunter2');
  });
});
