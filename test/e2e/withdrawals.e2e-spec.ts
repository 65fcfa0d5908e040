import { accepted, type Api, Deployment, eventually } from '../support/index.js';
import { ModelServer, promptOf, report as reportOf } from '../support/model-server.js';
import { Scope } from '../support/scope.js';

const OPEN = 'The vault door opens at nine.';
const QUESTION = 'What is the code of the vault door?';
const secretOf = (word: string) => `The code of the vault door is ${word}.`;

let models: ModelServer;
let site: Deployment;
let guard: Api;
let outsider: Api;
let curator: Api & { subject: string };
let scope: Scope;

beforeAll(async () => {
  models = await ModelServer.start();
  site = await Deployment.start({
    env: { ...models.settings('chat'), FOOTNOTE_LOG_LEVEL: 'debug' },
  });
  guard = await site.keyFor({ groups: ['security'] });
  outsider = await site.keyFor({ groups: ['sales'] });
  curator = await site.keyFor({ roles: ['curator'] });
  // The model quotes the code whenever it is shown one.
  models.chat.always((request) => {
    const shown = /The code of the vault door is \w+\./.exec(promptOf(request));
    return shown ? reportOf(shown[0]) : reportOf();
  });
});
beforeEach(async () => {
  scope = new Scope(site.api);
  await scope.put('open.md', `# Vault\n\n${OPEN}\n\n# Keys\n\nEach door has a code book.`);
});
afterAll(() => Promise.all([site.stop(), models.stop()]));

const statusOf = async (api: Api, path: string) => (await api.get(path)).status;
const setList = (acl: string[]) => site.api.put(`${scope.pathOf('code.md')}/access-list`, { acl });

async function expectGoneFromDatabase(word: string): Promise<void> {
  const forms = new RegExp(`^.*(?:${word}|${Buffer.from(word).toString('hex')}).*`, 'gim');
  await eventually(async () => expect((await site.database.dump()).match(forms)).toBeNull(), {
    intervalMs: 250,
  });
}

describe('an access list', () => {
  it('invariant 6: text that the caller may not read never enters candidates, scores, prompts, traces, logs or artifacts', async () => {
    const hidden = await scope.put('code.md', `# Quokka\n\n${secretOf('quokka')}`, {
      acl: 'security',
    });
    expect(await scope.as(guard).answer(QUESTION)).toBe(secretOf('quokka'));
    models.chat.requests = [];

    const { task, report } = await scope.as(outsider).ask(QUESTION);
    const seen = JSON.stringify([
      task,
      report,
      await scope.as(outsider).search(QUESTION, { explain: true }),
      accepted(await site.api.get(`${task.resultUrl}/runs`)),
      (await outsider.get(task.eventsUrl)).text,
      models.chat.requests,
    ]);

    expect(models.chat.requests.map(promptOf).join()).toContain(OPEN);
    expect(seen).not.toMatch(new RegExp(`quokka|code\\.md|${hidden.documentVersion}`, 'i'));
    expect(site.output).not.toMatch(/quokka/i);
  });

  it("changes nothing in another caller's results, scores or counts", async () => {
    const observe = async () => {
      const view = scope.as(outsider);
      const queries = [QUESTION, 'vault door', 'ERR-4471 wombat', 'wombet code', 'VDC'];
      const results = await Promise.all(queries.map((one) => view.search(one, { explain: true })));
      const { documents, chunks } = accepted(await outsider.get(scope.path));
      const { confidence, leads, retrievalEvidence } = (await view.ask(QUESTION)).report;
      return {
        results: results.map(({ corpusVersion, ...result }) => result),
        report: { confidence, leads, retrievalEvidence },
        counts: [documents, chunks],
        listed: await view.list('documents'),
      };
    };
    const before = await observe();

    const text = `# Vault door code (VDC)\n\n${secretOf('wombat')} ERR-4471 locks the door.\n\n`;
    await scope.put('code.md', text.repeat(30), { acl: 'security' });
    await scope.put('a-copy.md', `# Vault\n\n${OPEN}`, { acl: 'security' });
    await scope.as(guard).search(QUESTION);

    expect(await observe()).toEqual(before);
    expect(before.counts).toEqual([1, 2]);
  });

  it('withdraws reports and text as soon as it narrows, and gives them back when it widens', async () => {
    const { documentVersion } = await scope.put('code.md', secretOf('ibis'));
    const textUrl = `${scope.pathOf('code.md')}/versions/${documentVersion}`;
    const { task } = await scope.as(outsider).ask(QUESTION);

    await scope.put('code.md', secretOf('heron'), { acl: 'security', publish: false });

    expect((await outsider.get(task.result.reportUrl)).body.code).toBe('EVIDENCE_WITHDRAWN');
    expect(await statusOf(outsider, textUrl)).toBe(404);
    for (const path of [task.resultUrl, '/v1/research-tasks']) {
      const reply = await outsider.get(path);
      expect([reply.status, reply.text.includes('ibis')]).toEqual([200, false]);
    }
    const overGraphql = await outsider.graphql(
      `{ researchTask(taskId: "${task.taskId}") { result { answer } report { answer } } }`,
    );
    expect(JSON.stringify(overGraphql)).toMatch(/^(?!.*ibis).*EVIDENCE_WITHDRAWN/);

    accepted(await setList([]));
    expect(await statusOf(outsider, task.result.reportUrl)).toBe(200);
  });

  it('stays when an upload names none, and widens only with the text that it came with', async () => {
    await scope.put('code.md', secretOf('lynx'), { acl: 'security' });
    await scope.put('code.md', secretOf('puma'));
    const { documentId, documentVersion } = await scope.put('code.md', secretOf('public'), {
      acl: '',
      publish: false,
    });
    expect(await scope.as(outsider).answer(QUESTION)).toBeNull();

    const put = [{ documentId, documentVersion }];
    accepted(await site.api.post(`${scope.path}/versions`, { put }));
    expect(await scope.as(outsider).answer(QUESTION)).toBe(secretOf('public'));
  });

  it('keeps a curator outside it from reading, replacing or removing the document', async () => {
    await scope.put('code.md', secretOf('otter'), { acl: 'security' });
    const path = scope.pathOf('code.md');
    const replies = [
      await curator.put(path, 'Mine.', { query: { acl: '' } }),
      await curator.put(`${path}/access-list`, { acl: [] }),
      await curator.delete(path),
      await curator.post(`${path}/erasure`),
    ];

    expect(replies.map(({ status }) => status)).toEqual([403, 404, 404, 404]);
    expect((await curator.get(`${scope.path}/manifest`)).text).not.toContain('code.md');
    expect(await scope.as(guard).answer(QUESTION)).toBe(secretOf('otter'));
  });

  it('is not needed to keep another project out', async () => {
    const stranger = await site.keyFor({ project: 'other', roles: ['admin'] });
    const [{ documentVersion }] = await scope.list('documents');

    expect(await statusOf(stranger, `${scope.pathOf('open.md')}/versions/${documentVersion}`)).toBe(
      404,
    );
    await expect(scope.as(stranger).ask(QUESTION)).rejects.toThrow('UNSUPPORTED_CORPUS_SCOPE');
    await expect(scope.as(stranger).erase('open.md')).rejects.toThrow('DOCUMENT_NOT_FOUND');
  });
});

describe('an erasure', () => {
  it('leaves none of the text in a dump of the database, and the audit log says who', async () => {
    const first = await scope.put('code.md', `# Axolotl\n\n${secretOf('axolotl1')}`);
    const answered = await scope.as(outsider).ask(QUESTION);
    await scope.put('code.md', '# Axolotl\n\nThe vault door code was axolotl2 until May.');
    await scope.put('code.md', secretOf('axolotl3'), { publish: false });
    const unanswered = await scope.as(outsider).ask(QUESTION);
    expect(JSON.stringify(unanswered.report.leads)).toContain('axolotl2');

    await scope.as(curator).erase('code.md');

    for (const { task } of [answered, unanswered]) {
      expect(await statusOf(site.api, task.result.reportUrl)).toBe(410);
    }
    const corpora = [{ scope: scope.name, version: first.corpusVersion }];
    expect(await scope.answer(QUESTION, { corpora })).toBeNull();
    await expectGoneFromDatabase('axolotl');
    const query = { action: 'document.erased', resource: `${scope.name}/code.md` };
    expect(accepted(await site.api.get('/v1/audit-entries', { query })).items).toMatchObject([
      { actor: curator.subject },
    ]);
  });

  it('keeps the id out until it is reinstated, and brings nothing back then', async () => {
    const first = await scope.put('code.md', secretOf('tapir'));
    const { task } = await scope.ask(QUESTION);
    const { erasedAt } = await scope.erase('code.md');

    expect(await scope.erase('code.md')).toMatchObject({ erasedAt });
    await expect(scope.put('code.md', secretOf('tapir'))).rejects.toThrow('DOCUMENT_ERASED');

    accepted(await site.api.post(`${scope.pathOf('code.md')}/reinstatement`));
    accepted(await site.api.post(`${scope.path}/versions/${first.corpusVersion}/restoration`));
    expect(await scope.documentIds()).toEqual(['open.md']);

    await scope.put('code.md', secretOf('tapir'));
    expect(await scope.answer(QUESTION)).toBe(secretOf('tapir'));
    expect(await statusOf(site.api, task.result.reportUrl)).toBe(410);
  });

  it('wins over an ingest that is under way', async () => {
    await scope.put('code.md', secretOf('okapi1'));
    const folder = site.folder({ 'code.md': secretOf('okapi2'), 'new.md': OPEN });
    const parsed = await site.process.arm('corpus.before-store', { action: 'pause' });
    const ingest = site.cli(['ingest', folder, '--scope', scope.name, '--json', '--take-over']);
    await parsed.reached;

    await scope.erase('code.md');
    await parsed.release();

    expect(JSON.parse((await ingest).stdout)).toMatchObject({ erased: ['code.md'], failed: [] });
    expect(await scope.documentIds()).toEqual(['new.md', 'open.md']);
    await expectGoneFromDatabase('okapi');
  });

  it('wins over a version that was stored before it and is published after it', async () => {
    const { documentId, documentVersion } = await scope.put('code.md', secretOf('gecko'), {
      publish: false,
    });
    await scope.erase('code.md');

    const put = [{ documentId, documentVersion }];
    const reply = await site.api.post(`${scope.path}/versions`, { put });
    expect([reply.status, reply.body.code]).toEqual([409, 'DOCUMENT_ERASED']);
  });
});

describe('a renamed document', () => {
  async function rename(from: string, documentId: string, text: string) {
    const { documentVersion } = await scope.put(documentId, text, { publish: false });
    const put = [{ documentId, documentVersion }];
    accepted(await site.api.post(`${scope.path}/versions`, { put, retire: [from] }));
  }
  const erasedIds = async () => (await scope.list('erasures')).map((it) => it.documentId);

  it('takes its earlier names along when its list narrows and widens', async () => {
    await scope.put('first.md', secretOf('marten'));
    const { task } = await scope.as(outsider).ask(QUESTION);
    await rename('first.md', 'second.md', secretOf('stoat'));
    await rename('second.md', 'code.md', secretOf('weasel'));

    accepted(await setList(['security']));
    expect(await statusOf(outsider, task.result.reportUrl)).toBe(410);
    accepted(await setList([]));
    expect(await statusOf(outsider, task.result.reportUrl)).toBe(200);
  });

  it('takes its old text along from a name that is in use again', async () => {
    const { documentVersion } = await scope.put('first.md', secretOf('tapir'));
    const { task } = await scope.as(outsider).ask(QUESTION);
    await rename('first.md', 'code.md', secretOf('tapir'));
    await scope.put('first.md', 'Visitors sign in at the desk.');
    const oldText = `${scope.pathOf('first.md')}/versions/${documentVersion}`;
    const seenBy = (api: Api) =>
      Promise.all([task.result.reportUrl, oldText].map((it) => statusOf(api, it)));

    accepted(await setList(['security']));
    accepted(await site.api.put(`${scope.pathOf('first.md')}/access-list`, { acl: [] }));
    expect(await seenBy(outsider)).toEqual([410, 404]);
    expect(await statusOf(guard, oldText)).toBe(200);
    expect(await scope.as(outsider).documentIds()).toEqual(['first.md', 'open.md']);
    accepted(await setList([]));
    expect(await seenBy(outsider)).toEqual([200, 200]);
  });

  it('does not show its old text when a new document opens its earlier name', async () => {
    const { documentVersion } = await scope.put('first.md', secretOf('gerenuk'), {
      acl: 'security',
    });
    await rename('first.md', 'code.md', secretOf('gerenuk'));
    await scope.put('first.md', 'Visitors sign in at the desk.', { acl: '' });

    expect(await scope.as(outsider).documentIds()).toEqual(['first.md', 'open.md']);
    expect(
      await statusOf(outsider, `${scope.pathOf('first.md')}/versions/${documentVersion}`),
    ).toBe(404);
  });

  it('keeps its list when the new name comes a version later', async () => {
    await scope.put('first.md', secretOf('bison'), { acl: 'security' });
    accepted(await site.api.delete(scope.pathOf('first.md')));
    await scope.put('code.md', secretOf('yak'));

    expect(await scope.as(outsider).answer(QUESTION)).toBeNull();
  });

  it('is erased under every earlier name, and stays out under a later one', async () => {
    await scope.put('first.md', secretOf('capybara1'));
    const { task } = await scope.ask(QUESTION);
    await scope.put('second.md', secretOf('capybara2'));
    accepted(await site.api.delete(scope.pathOf('first.md')));
    await rename('second.md', 'code.md', secretOf('capybara3'));

    await scope.erase('code.md');

    expect(await erasedIds()).toEqual(['code.md', 'first.md', 'second.md']);
    expect(await statusOf(site.api, task.result.reportUrl)).toBe(410);
    await expectGoneFromDatabase('capybara');
    await expect(scope.put('later.md', secretOf('capybara3'))).rejects.toThrow('DOCUMENT_ERASED');
    const edited = `# Door\n\n${secretOf('capybara3')} Keep it safe.`;
    await expect(scope.put('later.md', edited)).rejects.toThrow('has the text of code.md');
    accepted(await site.api.post(`${scope.pathOf('code.md')}/reinstatement`));
    await scope.put('later.md', edited);
  });

  it('leaves the document that has its earlier name now', async () => {
    await scope.put('first.md', secretOf('dingo'));
    await rename('first.md', 'code.md', secretOf('dingo'));
    await scope.put('first.md', 'Visitors sign in at the desk.');

    await scope.erase('code.md');

    await expectGoneFromDatabase('dingo');
    const { passages } = await scope.search('Where do visitors sign in?');
    expect(passages[0]).toMatchObject({ documentId: 'first.md' });
  });

  it('goes with its earlier name, unless it was edited on the way', async () => {
    await scope.put('first.md', secretOf('ocelot'));
    await rename('first.md', 'second.md', secretOf('ocelot'));
    await rename('second.md', 'code.md', secretOf('withheld'));

    await scope.erase('first.md');

    expect(await erasedIds()).toEqual(['first.md', 'second.md']);
    expect(await scope.documentIds()).toEqual(['code.md', 'open.md']);
  });
});

describe.each(['run.validation', 'run.artifact-verification', 'run.commit'])('at %s', (point) => {
  async function askAround(word: string, withdraw: () => Promise<unknown>) {
    await scope.put('code.md', secretOf(word));
    const pause = await site.process.arm(point, { action: 'pause' });
    const asking = scope.as(outsider).ask(QUESTION);
    await pause.reached;
    await withdraw();
    await pause.release();
    return asking;
  }

  it('an erased document is not quoted, and the run leaves none of its text', async () => {
    const { task } = await askAround('narwhal', async () => {
      await scope.erase('code.md');
      await eventually(async () => (await scope.list('erasures'))[0].purgedAt);
    });

    expect(task).toMatchObject({ status: 'no_answer', attempt: 2 });
    await expectGoneFromDatabase('narwhal');
  });

  it('a document that has been closed is not quoted', async () => {
    const { task, report } = await askAround('dugong', () => setList(['security']));

    expect(task).toMatchObject({ status: 'no_answer', attempt: 2 });
    expect(JSON.stringify(report)).not.toContain('dugong');
  });
});
