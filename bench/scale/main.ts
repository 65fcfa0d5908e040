// npm run bench:scale [-- CHUNKS…]: one corpus in OpenSearch, grown to each size in turn.
// Its text and vectors are made up. One node, Postgres, Redis, an API process and a worker share this machine.
import { createHash } from 'node:crypto';
import { Deployment, type ServiceProcess } from '../../test/support/index.js';
import { embeddings, ModelServer } from '../../test/support/model-server.js';
import { OpenSearch } from '../../test/support/opensearch.js';
import { median, millisecondsFor, percentile, rounded } from '../figures.js';
import { usageOf } from '../process-usage.js';
import { DIMENSIONS, GrowingCorpus } from './growing-corpus.js';
import { pageOf, questionAbout } from './made-up-pages.js';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000, 1_000_000];
/** As many go first untimed, so that the compilers of Node and Java have done their work. */
const QUESTIONS = 300;
const CHANGES = 3;
/** A prime, so that the questions spread over the whole corpus. */
const STRIDE = 104_729;

const askedAbout = new Set<number>();
const questionVectors = new Map<string, number[]>();

const hashVector = (text: string) => [...new Int8Array(createHash('md5').update(text).digest())];

/** A chunk's vector is the hash of its place. A question's is that of its chunk, with some noise. */
function prepareQuestion(chunk: number) {
  const { question, documentId, position } = questionAbout(chunk);
  const noise = hashVector(question);
  const vector = hashVector(`${documentId}#${position}`).map(
    (value, at) => value + (noise[at] ?? 0) / 3,
  );
  questionVectors.set(question, vector);
  return { question, documentId };
}

/** From the task's creation to its end, by Postgres's clock. No two questions are about one chunk. */
async function ask({ scope }: GrowingCorpus, chunks: number) {
  let chunk = (askedAbout.size * STRIDE) % chunks;
  while (askedAbout.has(chunk)) chunk++;
  askedAbout.add(chunk);
  const { question, documentId } = prepareQuestion(chunk);
  const { task, report } = await scope.ask(question);
  if (report?.retrievalEvidence.mode !== 'hybrid' || report.degradations.length > 0)
    throw new Error(`A question was not searched by words and vectors: ${JSON.stringify(task)}`);
  return {
    milliseconds: Date.parse(task.updatedAt) - Date.parse(task.createdAt),
    isRight: report.claims[0]?.citations[0]?.documentId === documentId,
  };
}

async function timeQuestions(corpus: GrowingCorpus, chunks: number) {
  const asked = [];
  while (asked.length < 2 * QUESTIONS) asked.push(await ask(corpus, chunks));
  const timed = asked.slice(QUESTIONS);
  const times = timed.map(({ milliseconds }) => milliseconds);
  return {
    'p50 (ms)': median(times),
    'p95 (ms)': percentile(times, 0.95),
    'cites the right page (%)': rounded(
      (100 * timed.filter(({ isRight }) => isRight).length) / QUESTIONS,
    ),
  };
}

/** From the upload of a changed page to the answer of a question about the version that it makes. */
async function timeChanges(corpus: GrowingCorpus, chunks: number) {
  const written = async () => (await corpus.clusterTotals()).indexing.index_total;
  const before = await written();
  const times: number[] = [];
  for (let page = 0; page < CHANGES; page++) {
    const { documentId, text } = pageOf(page);
    const change = async () => {
      await corpus.scope.put(documentId, `${text} It was changed at ${chunks} chunks.`);
      await corpus.scope.ask(prepareQuestion(page).question);
    };
    times.push(await millisecondsFor(change));
  }
  await corpus.growTo(chunks);
  return {
    'one file changed, until answered (ms)': Math.round(median(times)),
    'entries written for it': ((await written()) - before) / CHANGES,
  };
}

async function measure(corpus: GrowingCorpus, worker: ServiceProcess, chunks: number) {
  const loadSeconds = (await millisecondsFor(() => corpus.growTo(chunks))) / 1000;
  console.error(`Asking at ${chunks} chunks.`);
  return {
    chunks: (await corpus.scope.list('versions'))[0].chunks,
    'loading since the last size (s)': Math.round(loadSeconds),
    ...(await timeQuestions(corpus, chunks)),
    "worker's resident memory (MB)": Math.round((await usageOf(worker)).megabytes),
    ...(await timeChanges(corpus, chunks)),
    "cluster's disk (MB)": Math.round((await corpus.clusterTotals()).store.size_in_bytes / 2 ** 20),
  };
}

const models = await ModelServer.start();
models.embedding.always(({ input }) =>
  embeddings(input.map((text) => questionVectors.get(text) ?? hashVector(text))),
);
const cluster = await OpenSearch.start({ heapMb: 2048, optimised: true });
let site: Deployment | undefined;
try {
  const env = { FOOTNOTE_SEARCH_URL: cluster.url, ...models.settings('embedding') };
  site = await Deployment.start({ role: 'api', env });
  const worker = await site.spawn({ role: 'worker' });
  const corpus = new GrowingCorpus(site, cluster);
  console.log(`The text is made up, and so are the vectors, of ${DIMENSIONS} dimensions.`);
  for (const chunks of SIZES) console.table(await measure(corpus, worker, chunks));
} finally {
  await Promise.all([site?.stop(), cluster.stop(), models.stop()]);
}
