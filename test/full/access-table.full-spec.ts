import { type Estate, startEstate } from '../access/estate.js';
import type { Operation, Outcome } from '../access/operation.js';
import { CALLERS, RULES } from '../access/rules.js';
import { inputFor } from '../access/samples.js';
import { createWidget, visitorOf } from '../support/visitors.js';

let estate: Estate;

beforeAll(async () => {
  estate = await startEstate();
});
afterAll(() => estate?.stop());

const send = (operation: Operation, api) =>
  operation.send(api, inputFor(operation, { ...estate.known, ...api.known }));
const ruled = () => estate.operations.filter(({ name }) => name in RULES);
const reaching = (...reaches) => ruled().filter(({ name }) => reaches.includes(RULES[name][1]));

function allowedTo({ name, protocol, reads }: Operation): string[] {
  if (name === '/admin/queues' && !reads) return [];
  return RULES[name][0].filter((caller) => caller !== 'nobody' || protocol !== 'GraphQL');
}

/** Sends each operation as each of its callers, and lists the outcomes that do not pass. */
async function faultsAmong(
  operations: Operation[],
  callersOf: (operation: Operation) => string[],
  passes: (outcome: Outcome, caller: string, operation: Operation) => boolean,
): Promise<string[]> {
  const faults = [];
  for (const operation of operations) {
    const tries = callersOf(operation).map(async (caller) => {
      const outcome = await send(operation, estate.callers[caller]);
      if (!passes(outcome, caller, operation))
        faults.push(
          `${operation.label} as ${caller}: ${outcome.status} ${outcome.text.slice(0, 300)}`,
        );
    });
    await Promise.all(tries);
  }
  return faults;
}

describe('every route, resolver and MCP tool', () => {
  it('has a rule in test/access/rules.ts, and every rule is for one', () => {
    const names = new Set(estate.operations.map(({ name }) => name));
    expect([...names].filter((name) => !(name in RULES))).toEqual([]);
    expect(Object.keys(RULES).filter((name) => !names.has(name))).toEqual([]);
  });

  it('refuses each caller that its rule does not name', async () => {
    const refused = (operation) =>
      CALLERS.filter((caller) => !allowedTo(operation).includes(caller));
    const passes = ({ status }, caller) => status === (caller === 'nobody' ? 401 : 403);
    expect(await faultsAmong(ruled(), refused, passes)).toEqual([]);
  });

  it("hides a task from the project's other askers", async () => {
    estate.callers.colleague = await estate.site.keyFor({ project: estate.known.projectId });
    const passes = ({ status }) => status === 404;
    expect(await faultsAmong(reaching('own task'), () => ['colleague'], passes)).toEqual([]);
  });

  it("finds nothing of the project for another project's admin, though it has the same subject", async () => {
    const { subject } = estate.callers.asker;
    estate.callers.outsider = await estate.site.keyFor({
      project: 'rivals',
      roles: ['admin'],
      subject,
    });
    const outsider = () => ['outsider'];
    const tellsNothing = ({ status, text }) =>
      status < 300 && !estate.secrets.some((secret) => text.includes(secret));
    expect([
      ...(await faultsAmong(
        reaching('named thing', 'own task'),
        outsider,
        ({ status }) => status === 404,
      )),
      ...(await faultsAmong(
        reaching('searched scope'),
        outsider,
        ({ code }) => code === 'UNSUPPORTED_CORPUS_SCOPE',
      )),
      ...(await faultsAmong(reaching('own project'), outsider, tellsNothing)),
    ]).toEqual([]);
  });

  it('finds nothing of a scope for a key that is limited to another, though it has the same subject', async () => {
    const roles = ['asker', 'curator', 'reviewer'];
    const { projectId: project } = estate.known;
    const { subject } = estate.callers.asker;
    estate.callers.limited = await estate.site.keyFor({
      project,
      subject,
      roles,
      scopes: ['other'],
    });
    const limited = (operation) =>
      roles.some((role) => allowedTo(operation).includes(role)) ? ['limited'] : [];
    const tellsNothing = ({ status, text }, _caller, { input }) =>
      (status === 404 || (status < 300 && !input.required?.includes('scope'))) &&
      !estate.secrets.some((secret) => text.includes(secret));
    expect([
      ...(await faultsAmong(
        reaching('named thing', 'own task'),
        limited,
        ({ status }) => status === 404,
      )),
      ...(await faultsAmong(
        reaching('searched scope'),
        limited,
        ({ code }) => code === 'UNSUPPORTED_CORPUS_SCOPE',
      )),
      ...(await faultsAmong(reaching('own project'), limited, tellsNothing)),
    ]).toEqual([]);
  });

  it("hides from a visitor another's task, an old version and a scope that is not its widget's", async () => {
    const { callers, site, known, secrets } = estate;
    await callers.admin.putDocument('open.md', 'Nothing here is secret.', { scope: 'open' });
    const { widgetId } = await createWidget(callers.admin, { scopes: ['open'] });
    callers.fellow = await visitorOf(site.api, known.widgetId);
    callers.elsewhere = await visitorOf(site.api, widgetId);
    const open = ruled().filter(({ name }) => RULES[name][0].includes('visitor'));
    const refusals = { 'own task': 404, 'named thing': 404, 'searched scope': 400 };
    const tellsNothing = ({ status, text }, _caller, { name }) =>
      status === (refusals[RULES[name][1]] ?? status) &&
      !secrets.some((secret) => text.includes(secret));
    const namesTaskOrOldText = ({ name }) =>
      RULES[name][1] === 'own task' || /^document(Text|Excerpt)$/.test(name);
    expect([
      ...(await faultsAmong(open, () => ['elsewhere'], tellsNothing)),
      ...(await faultsAmong(open.filter(namesTaskOrOldText), () => ['fellow'], tellsNothing)),
    ]).toEqual([]);
  });

  it("that reads gives a key that is limited to the project's scope what it gives any other", async () => {
    const roles = ['asker', 'curator', 'reviewer'];
    const key = { project: estate.known.projectId, subject: estate.callers.asker.subject, roles };
    const whole = await estate.site.keyFor(key);
    const limited = await estate.site.keyFor({ ...key, scopes: estate.known.corpusScope });
    const reads = ruled().filter(({ reads, protocol }) => reads && protocol === 'REST');
    const seenBy = (api) =>
      Promise.all(
        reads.map(async (operation) => {
          const { status, text } = await send(operation, api);
          return [
            operation.label,
            status,
            estate.secrets.filter((secret) => text.includes(secret)),
          ];
        }),
      );
    expect(await seenBy(limited)).toEqual(await seenBy(whole));
  });

  it('that reads gives the roles that its rule names what it hid from the others', async () => {
    const reads = ruled().filter(({ reads, protocol }) => reads && protocol !== 'other');
    expect(await faultsAmong(reads, allowedTo, ({ status }) => status === 200)).toEqual([]);
  });

  it('that writes lets in the roles that its rule names', async () => {
    const rest = ruled().filter(({ reads, protocol }) => !reads || protocol === 'other');
    // A write may find that one before it has used up what it names.
    const passes = ({ status }, _caller, { name }) =>
      ['createSession', 'receivePush'].includes(name)
        ? status === 401
        : status !== 401 && status !== 403 && status < 500;
    expect(await faultsAmong(rest, allowedTo, passes)).toEqual([]);
  });
});
