import { termId } from '../../src/modules/retrieval/analysis/term-id.js';
import { accepted, Deployment, eventually } from '../support/index.js';
import { Scope } from '../support/scope.js';

const LEASES = '# Leases\n\nA worker lease lasts 15 seconds.\n';
const SECRET = '# Secret\n\nThe worker lease for a quokka lasts a day.\n';
const QUERY = 'How long does a worker lease last for a quokka?';

let site: Deployment;
beforeAll(async () => {
  site = await Deployment.start();
});
afterAll(() => site.stop());

/** The ids of the documents in each stored segment. */
async function segmentsOf({ name }: Scope): Promise<string[][]> {
  const rows = await site.sql(
    `SELECT ARRAY(
      SELECT document_id FROM document_versions WHERE document_version = ANY(document_versions)
      ORDER BY 1) AS ids
    FROM index_segments WHERE scope = $1 ORDER BY 1`,
    [name],
  );
  return rows.map(({ ids }) => ids);
}

const stored = (scope: Scope, segments: string[][]) =>
  eventually(async () => expect(await segmentsOf(scope)).toEqual(segments));

async function storesWord({ name }: Scope, word: string): Promise<boolean> {
  const id = Buffer.from(Int32Array.of(termId(word)).buffer);
  const holding = 'SELECT FROM index_segments WHERE scope = $1 AND position($2 IN content) > 0';
  return (await site.sql(holding, [name, id])).length > 0;
}

async function scopeWithSecret(): Promise<Scope> {
  const scope = new Scope(site.api);
  await scope.put('leases.md', LEASES);
  await stored(scope, [['leases.md']]);
  await scope.put('secret.md', SECRET, { acl: 'board' });
  await stored(scope, [['leases.md', 'secret.md']]);
  return scope;
}

const purged = (scope: Scope) =>
  eventually(async () => (await scope.list('erasures'))[0].purgedAt !== null);
const refill = async () =>
  accepted(await site.api.post('/v1/reconciliation/passes', { scans: ['stored-indexes'] }));
const explained = (scope: Scope) => scope.search(QUERY, { explain: true });

describe('after a restart', () => {
  const DAMAGE = {
    missing: 'DELETE FROM index_segments',
    'cut short': 'UPDATE index_segments SET content = substring(content FOR 100)',
    'changed in one byte': `UPDATE index_segments
      SET content = set_byte(content, length(content) - 9, get_byte(content, length(content) - 9) # 1)`,
    'of another version': `UPDATE index_segments SET id = md5(id), format = 'other', content = 'x',
      content_sha256 = encode(sha256('x'), 'hex')`,
  };
  const cases = new Map<string, { scope: Scope; result: object; rows: object[] }>();
  const rowsOf = ({ name }: Scope) =>
    site.sql('SELECT id, format, length(content) FROM index_segments WHERE scope = $1', [name]);
  let sound: Scope;
  let soundResult: object;

  beforeAll(async () => {
    sound = await scopeWithSecret();
    soundResult = await explained(sound);
    for (const name of Object.keys(DAMAGE)) {
      const scope = await scopeWithSecret();
      cases.set(name, { scope, result: await explained(scope), rows: await rowsOf(scope) });
    }
    await site.process.stop();
    for (const [name, damage] of Object.entries(DAMAGE)) {
      await site.sql(`${damage} WHERE scope = $1`, [cases.get(name)?.scope.name]);
    }
    await site.spawn({
      faults: {
        'index.before-analysis': { action: 'throw', subject: sound.name, times: Infinity },
      },
    });
  });

  it('searches as before, without analysing any document', async () => {
    expect(await explained(sound)).toEqual(soundResult);
  });

  it('lets no hidden document of a stored segment move a figure', async () => {
    const without = new Scope(site.api);
    await without.put('leases.md', LEASES);
    const outsider = await site.keyFor();
    const figures = async (scope: Scope) => {
      const { confidence, terms, passages } = await explained(scope.as(outsider));
      return {
        confidence,
        terms,
        passages: passages.map(({ quote, explanation }) => [quote, explanation]),
      };
    };
    expect(await figures(sound)).toEqual(await figures(without));
  });

  it.each(Object.keys(DAMAGE))('builds and stores again a segment that is %s', async (name) => {
    const { scope, result, rows } = cases.get(name)!;
    expect(await explained(scope)).toEqual(result);
    await eventually(async () => {
      expect(await rowsOf(scope)).toEqual(rows);
      const damaged = `SELECT FROM index_segments
        WHERE scope = $1 AND content_sha256 <> encode(sha256(content), 'hex')`;
      expect(await site.sql(damaged, [scope.name])).toEqual([]);
    });
  });
});

it('keeps only the live version, and nothing of a deleted scope', async () => {
  const scope = new Scope(site.api);
  for (const seconds of [1, 2, 3]) await scope.put('leases.md', `A lease lasts ${seconds} s.`);
  await scope.put('leases.md', SECRET);
  await eventually(() => storesWord(scope, 'quokka'));
  await eventually(async () => expect(await segmentsOf(scope)).toEqual([['leases.md']]));
  accepted(await site.api.delete(scope.path));
  await eventually(async () => expect(await segmentsOf(scope)).toEqual([]));
});

it('purges an erased document with its text, and stores the others again', async () => {
  const scope = await scopeWithSecret();
  expect(await storesWord(scope, 'quokka')).toBe(true);
  await scope.erase('secret.md');
  await purged(scope);
  expect(await storesWord(scope, 'quokka')).toBe(false);

  await refill();
  await stored(scope, [['leases.md']]);
  expect(await storesWord(scope, 'quokka')).toBe(false);
});

it('does not store a segment whose document was purged while it was built', async () => {
  const scope = await scopeWithSecret();
  await site.sql('DELETE FROM index_segments WHERE scope = $1', [scope.name]);
  const saving = await site.process.arm('index.before-save', {
    action: 'pause',
    subject: scope.name,
  });
  const pass = refill();
  await saving.reached;
  await scope.erase('secret.md');
  await purged(scope);
  await saving.release();
  await pass;
  expect(await storesWord(scope, 'quokka')).toBe(false);
});

it('waits for a collection that has its scope, and holds no document that it needs', async () => {
  const scope = await scopeWithSecret();
  const pause = (name: string) => site.process.arm(name, { action: 'pause', subject: scope.name });
  await site.sql('DELETE FROM index_segments WHERE scope = $1', [scope.name]);
  const saving = await pause('index.before-save');
  const storing = refill();
  await saving.reached;

  for (const days of [2, 3]) await scope.put('secret.md', `A lease lasts ${days} days.`);
  const age = (table: string, column: string) =>
    site.sql(`UPDATE ${table} SET ${column} = '2000-01-01' WHERE scope = $1`, [scope.name]);
  await age('corpus_versions', 'replaced_at');
  await age('document_versions', 'stored_at');
  const collecting = await pause('corpus.before-collect');
  const collection = site.api.post('/v1/reconciliation/passes', { scans: ['corpus-collection'] });
  await collecting.reached;
  await saving.release();
  const waiting = `SELECT FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock'`;
  await eventually(async () => (await site.sql(waiting)).length > 0);
  await collecting.release();

  expect((await storing).scans).toMatchObject([{ succeeded: true }]);
  expect(accepted(await collection).scans).toMatchObject([
    { succeeded: true, findings: [{ detail: expect.stringContaining('1 document versions') }] },
  ]);
  expect(await storesWord(scope, 'quokka')).toBe(false);
});
