import pLimit from 'p-limit';
import { type Estate, startEstate } from '../access/estate.js';
import { malformedInputs } from '../access/malformed.js';

const unanswered = (error: Error) => ({ status: 599, code: undefined, text: error.message });

let estate: Estate;

beforeAll(async () => {
  estate = await startEstate();
});
afterAll(() => estate?.stop());

it('answers malformed input with no 5xx, in any field of any route, resolver or MCP tool', async () => {
  const { site, known, callers, operations } = estate;
  const roles = ['admin', 'operator'];
  const api = await site.keyFor({
    project: known.projectId,
    subject: callers.asker.subject,
    roles,
  });
  const limit = pLimit(4);
  const faults = [];
  let refusals = 0;
  for (const operation of operations) {
    const tries = [...malformedInputs(operation, known)].map(async ({ what, input }) => {
      const { status, code, text } = await limit(() => operation.send(api, input)).catch(
        unanswered,
      );
      if (status >= 400) refusals += 1;
      if (status >= 500 || (status >= 400 && operation.protocol === 'REST' && !code))
        faults.push(`${operation.label}, ${what}: ${status} ${code ?? text.slice(0, 100)}`);
    });
    await Promise.all(tries);
  }
  expect(faults).toEqual([]);
  expect(refusals).toBeGreaterThan(1000);
  expect(site.process.logs.filter(({ level }) => level === 'error')).toEqual([]);
}, 600_000);
