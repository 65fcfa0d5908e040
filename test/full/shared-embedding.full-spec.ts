import { Deployment, eventually, type ServiceProcess } from '../support/index.js';
import { bagOfWords, embeddings, ModelServer } from '../support/model-server.js';

const BATCH = 32;

let models: ModelServer;
let site: Deployment;
let workers: ServiceProcess[];
/** The requests that the server is holding back. Each is answered when its function is called. */
let held: (() => void)[];

beforeAll(async () => {
  models = await ModelServer.start();
  site = await Deployment.create({ env: models.settings('embedding') });
  workers = await Promise.all([site.spawn(), site.spawn({ role: 'worker' })]);
});
beforeEach(() => {
  models.reset();
  held = [];
});
afterAll(() => Promise.all([site.stop(), models.stop()]));

const vectorsFor = ({ input }) => embeddings(input.map(bagOfWords));
const holdBack = (body) => new Promise((resolve) => held.push(() => resolve(vectorsFor(body))));
const sent = () => models.embedding.requests.flatMap(({ input }) => input);
const sections = (count: number, name: string) =>
  Array.from({ length: count }, (_, at) => `## Part ${at}\n\n${name} number ${at}.\n`).join('\n');

/** A worker has one request at a time with a server, so two that wait are from two workers. */
const untilBothWorkersWait = () => eventually(() => held.length === 2);

function expectComplete(scope: string, vectors: number) {
  return eventually(async () => {
    const state = await site.sql(
      `SELECT reached IS NOT NULL AS complete,
         (SELECT count(*)::int FROM chunk_vectors WHERE scope = $1) AS vectors,
         (SELECT count(*)::int FROM embedding_leases) AS leases
       FROM embedded_scopes WHERE scope = $1`,
      [scope],
    );
    expect(state).toEqual([{ complete: true, vectors, leases: 0 }]);
  });
}

it('shares one document between two workers, and embeds a text that is in two only once', async () => {
  const scope = 'shared';
  const text = `# Manual\n\nIt lists widgets.\n\n${sections(10 * BATCH - 1, 'Widget')}`;
  models.embedding.next(holdBack, holdBack);
  await site.api.putDocument('one.md', text, { scope });
  await untilBothWorkersWait();
  await site.api.putDocument('copy.md', text, { scope });
  for (const answer of held) answer();

  await expectComplete(scope, 20 * BATCH);
  expect([sent().length, new Set(sent()).size]).toEqual([10 * BATCH, 10 * BATCH]);
});

it('embeds a small scope while both workers are still on a large one', async () => {
  models.embedding.always((body) =>
    body.input[0].includes('Gizmo') ? holdBack(body) : vectorsFor(body),
  );
  await site.api.putDocument('long.md', sections(100 * BATCH, 'Gizmo'), { scope: 'large' });
  await untilBothWorkersWait();
  await site.api.putDocument('short.md', 'This one is small.', { scope: 'small' });

  // One batch of the large scope passes for each look, so it could not finish in under 25 seconds.
  const vectorsIn = async (scope: string) =>
    (await site.sql('SELECT FROM chunk_vectors WHERE scope = $1', [scope])).length;
  await eventually(
    async () => {
      held.shift()?.();
      return (await vectorsIn('small')) === 1;
    },
    { intervalMs: 250 },
  );
  expect(await vectorsIn('large')).toBeLessThan(90 * BATCH);

  models.embedding.always(vectorsFor);
  for (const answer of held) answer();
  await expectComplete('large', 100 * BATCH);
  expect(sent()).toHaveLength(100 * BATCH + 1);
});

it('takes over the batch of a worker that is killed, and repeats no other', async () => {
  const scope = 'killed';
  models.embedding.next(holdBack, holdBack);
  await site.api.putDocument('long.md', sections(5 * BATCH, 'Gadget'), { scope });
  await untilBothWorkersWait();
  await workers[1].kill();
  for (const answer of held) answer();

  await expectComplete(scope, 5 * BATCH);
  expect([sent().length, new Set(sent()).size]).toEqual([6 * BATCH, 5 * BATCH]);
});
