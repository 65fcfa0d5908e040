import fc from 'fast-check';
import { smallManual } from '../../../../test/support/small-manual.js';
import { packEvidence } from '../ranking/pack-evidence.js';
import { DEFAULT_MIN_CONFIDENCE } from '../ranking/weights.js';
import { byExcerpt, type ModelReplies, recordedModels } from '../search-models/model-replies.js';
import { asLogOdds } from '../search-models/scores.js';
import { type PipelineResult, runByWords, runPipeline } from './pipeline.js';
import type { Excerpt, SearchModels } from './search-models.js';
import { adaptiveTopK } from './stage.js';
import { toEvidence } from './to-evidence.js';

const manual = smallManual({
  'leases.md': '# Leases\n\nA worker lease lasts 15 seconds.',
  'pools.md': '# Pools\n\nA worker lease is taken from the pool.',
  'backups.md': '# Backups\n\nBackups are kept for seven days.',
});

const asked = (question: string, rewrites: string[] = []) => ({ question, earlier: [], rewrites });
const bestOf = ({ ranking }: PipelineResult) =>
  ranking.units[0]?.candidate.chunk.hit.document.documentId;

async function run(question: string, models: SearchModels) {
  const { index, load } = await manual;
  return runPipeline(asked(question), {
    index,
    load: (hits) => Promise.resolve(load(hits)),
    models,
  });
}

function scoring(scoreOf: (excerpt: Excerpt) => number, replies: ModelReplies = {}): SearchModels {
  return {
    ...recordedModels({}, false),
    relevance: (_, chunks) => {
      const scores = chunks.map(scoreOf);
      Object.assign(replies, { scorer: 'server', relevance: byExcerpt(chunks, scores) });
      return Promise.resolve({ role: 'server', scores });
    },
  };
}

it("lets a scorer's scores choose the span", async () => {
  const favouring = (name: string) =>
    scoring(({ document }) => (document.documentId === name ? 8 : -8));
  expect(bestOf(await run('worker lease', favouring('leases.md')))).toBe('leases.md');
  expect(bestOf(await run('worker lease', favouring('pools.md')))).toBe('pools.md');
});

it("lets a scorer's scores move the confidence", async () => {
  const confidenceAt = async (score: number) =>
    (
      await run(
        'Where does a worker get its lease?',
        scoring(() => score),
      )
    ).decision.confidence;
  expect((await confidenceAt(8)) - (await confidenceAt(-8))).toBeGreaterThan(0.15);
});

it.each([
  [0.9, 0.2, true],
  [0.9, 0.85, false],
  [0.4, 0, false],
])("with another embedder's cosines %d and %d, answering is %s", async (best, next, answers) => {
  const similarities = { 'backups.md#0': best, 'leases.md#0': next, 'pools.md#0': next };
  const nearest = Object.entries(similarities).map(([chunkId, similarity]) => ({
    chunkId,
    similarity,
  }));
  const spread = { mean: (best + 2 * next) / 3, deviation: (best - next) / 2 };
  const dense = [
    { role: 'server' as const, query: 0, complete: true, nearest, similarities, ...spread },
  ];
  const result = await run('When do old dues vanish?', recordedModels({ dense }, false));
  expect(bestOf(result)).toBe('backups.md');
  expect(result.decision.confidence >= DEFAULT_MIN_CONFIDENCE).toBe(answers);
});

it('gives the same result from recorded replies', async () => {
  const replies = {};
  const live = await run(
    'worker lease',
    scoring(({ text }) => text.length / 10, replies),
  );
  const again = await run('worker lease', recordedModels(replies, false));
  expect([again.ranking.units, again.decision]).toEqual([live.ranking.units, live.decision]);
});

it('decides by words when no model answers', async () => {
  const { decision, byModels } = await run('worker lease', recordedModels({}, true));
  expect(byModels).toBeNull();
  expect(decision).toEqual(runByWords(asked('worker lease'), (await manual).index).decision);
});

it('finds by a rewrite what the question shares no word with', async () => {
  const result = runByWords(asked('存档多久？', ['days backups are kept']), (await manual).index);
  expect(bestOf(result)).toBe('backups.md');
  expect(result.decision.confidence).toBeGreaterThan(DEFAULT_MIN_CONFIDENCE);
});

it('does not let a rewrite drop a name that the documents never mention', async () => {
  const question = asked('How long are ColdVault backups kept?', ['how long backups are kept']);
  const { confidence, unknownNames } = runByWords(question, (await manual).index).decision;
  expect(unknownNames).toEqual(['ColdVault']);
  expect(confidence).toBeLessThan(DEFAULT_MIN_CONFIDENCE);
});

it('holds a follow-up to the condition of the question before it', async () => {
  const { index, load } = await smallManual({ 'db.md': 'The staging database has port 5433.' });
  const earlier = ['Which database runs in production?'];
  const result = runByWords({ question: 'What is its port?', earlier, rewrites: [] }, index);
  const packed = packEvidence(result.ranking, 6);
  const { unmet } = toEvidence(result, packed, load(packed.chunks.map(({ hit }) => hit)));
  expect(unmet).toEqual({ wanted: 'production', covered: 'staging' });
});

it("is not put off by the asker's own names", async () => {
  const question = 'I took over OrderSync on srv-eu-07 last week. How long are backups kept?';
  expect((await manual).answer(question)).toEqual(['Backups are kept for seven days.']);
});

it('gives probabilities that add up to 1, and a confidence from 0 to 1', async () => {
  const { index } = await manual;
  const word = fc.oneof(fc.constantFrom('lease', 'worker', 'backups', '😀', '备份'), fc.string());
  const text = fc.array(word, { maxLength: 60 }).map((words) => words.join(' '));
  fc.assert(
    fc.property(text, fc.array(text, { maxLength: 2 }), (question, rewrites) => {
      const { ranking, decision } = runByWords(asked(question, rewrites), index);
      const total = ranking.units.reduce((sum, { probability }) => sum + probability, 0);
      expect(total).toBeCloseTo(Math.min(1, ranking.units.length));
      expect(decision.confidence).toBeGreaterThanOrEqual(0);
      expect(decision.confidence).toBeLessThanOrEqual(1);
    }),
    { seed: 1, numRuns: 200 },
  );
});

it.each([
  [[0.98, 0.01, 0.005, 0.005], 2],
  [[0.5, 0.3, 0.17, 0.02, 0.01], 3],
  [[0.2, 0.2, 0.2, 0.2, 0.2], 4],
])('goes through %j only while the outcome is in doubt', (chances, depth) => {
  const items = chances.map((probability) => ({ probability }));
  expect(adaptiveTopK(items, { min: 2, max: 4, tailProbability: 0.05 })).toEqual(
    items.slice(0, depth),
  );
});

it("reads a server's chances as log-odds, and leaves log-odds as they are", () => {
  expect(asLogOdds([0.5, 0.9]).map((each) => each.toFixed(2))).toEqual(['0.00', '2.20']);
  expect(asLogOdds([0.5, -3])).toEqual([0.5, -3]);
});
