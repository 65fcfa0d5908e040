import { embeddedTwice } from '../chaos/built-in-models.js';
import { runChaos } from '../chaos/run-chaos.js';

it('loses, repeats and strands nothing through every kind of fault, with a model and a source', async () => {
  const { violations, violationsAfterDamage, figures } = await runChaos({
    ...{ tasks: 500, clients: 32, rounds: 1, seed: 7 },
    ...{ models: 'smallest', source: true },
    damage: (site) =>
      site.sql(`
        DELETE FROM chunk_vectors WHERE position = 1;
        UPDATE ingestions SET previous_version = corpus_version WHERE source_id IS NOT NULL;
        UPDATE corpus_versions SET git_commit = repeat('0', 40) WHERE replaced_at IS NULL`),
  });

  expect(violations).toEqual([]);
  expect(figures.faults).toBe(11);
  const exercised = ['completed', 'lostLeases', 'effects', 'hybridAnswers', 'textsInterrupted'];
  expect(exercised.filter((name) => !(figures[name] > 0))).toEqual([]);
  expect(violationsAfterDamage).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/lacks vectors$/),
      expect.stringMatching(/differs from its commit$/),
      expect.stringMatching(/was not published by exactly one sync$/),
      expect.stringMatching(/repeats a commit, or goes back to one$/),
      'the last commit is not live',
    ]),
  );
}, 600_000);

it('answers every question while the search cluster is killed and wiped, and leaves it equal to Postgres', async () => {
  const { violations, violationsAfterDamage, figures } = await runChaos({
    ...{ tasks: 40, clients: 8, rounds: 1, seed: 7 },
    ...{ models: 'smallest', source: true, cluster: 1 },
    faults: [
      'kill the manager of the cluster',
      'wipe the cluster',
      'kill a worker while it feeds the cluster',
    ],
    damage: (site) => site.sql('UPDATE cluster_documents SET number = -number'),
  });

  expect(violations).toEqual([]);
  expect(figures).not.toHaveProperty('failed');
  expect([figures.hybridAnswers > 0, figures.clusterEntries > 0]).toEqual([true, true]);
  expect(violationsAfterDamage).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^words-.* has 0 of the 6 entries/),
      expect.stringMatching(/^vectors-.* has 0 of the 5 entries/),
      expect.stringMatching(/has entries that Postgres does not$/),
    ]),
  );
}, 600_000);

it.each([
  ['after it was stored', { storedAt: 500 }, 20_000, 1],
  ['while its lease held', { storedAt: 500 }, 100, 1],
  ['after a crash', {}, 9000, 0],
  ['while a suspended worker had it', { storedAt: 12_000 }, 9000, 0],
])('judges a text that was embedded again %s', (_, outcome, startedAt, violations) => {
  const first = { text: 'a', pid: 1, startedAt: 0, ...outcome };
  expect(embeddedTwice([first, { text: 'a', pid: 2, startedAt }])).toHaveLength(violations);
});

it('is caught by the checker when the fence is broken', async () => {
  const faults = ['suspend a worker past its lease'];
  const { violations } = await runChaos({
    tasks: 50,
    clients: 48,
    rounds: 1,
    seed: 7,
    faults,
    breakFence: true,
  });
  expect(violations).toContainEqual(expect.stringMatching(/did not end exactly once$/));
}, 600_000);
