import { setTimeout as sleep } from 'node:timers/promises';
import { readinessOf } from '../../../test/support/built-in-models.js';
import { scrape } from '../../../test/support/metrics.js';
import { median, millisecondsFor, rounded } from '../../figures.js';
import { oneAtATime, repeat, spread } from '../load.js';
import { runPython } from '../python/run-python.js';
import { SCOPE, type Workbench } from '../workbench.js';

/** The most questions of each phase. With a shorter list, each phase gets its share. */
const QUESTIONS = { warmUp: 30, alone: 60, together: 240 };
const CALLERS = 8;
const POLL_MS = 1000;

interface PeerFigures {
  passages: number;
  indexSeconds: number;
  perSec: number;
  p50: number;
}

/**
 * Footnote with its default models, over HTTP, and then a Python pipeline on the same documents.
 * Both get the same questions one at a time. Footnote is never asked one twice.
 */
export async function againstPython(
  bench: Workbench,
  { python, pipeline }: { python: string; pipeline: string },
): Promise<void> {
  const questions = phasesOf(bench.questions);
  bench.site.env.FOOTNOTE_MODELS = 'on';
  const startedAt = performance.now();
  await bench.open();
  const chunks = await embeddedChunks(bench);
  const indexMs = performance.now() - startedAt;
  const ours = await measure(bench, questions);

  const lines = questions.alone.map((question) => JSON.stringify({ question })).join('\n');
  const theirs = await runPython<PeerFigures>(python, [pipeline, bench.folder], lines);

  const row = (footnote: number, peer: number) => ({
    footnote: rounded(footnote),
    python: rounded(peer),
    ratio: rounded(footnote / peer),
  });
  console.table({
    [`per second, Footnote with ${CALLERS} callers`]: row(ours.perSecond, theirs.perSec),
    'per second, one at a time': row(1000 / mean(ours.times), theirs.perSec),
    'one at a time, median ms': row(median(ours.times), theirs.p50),
    passages: row(chunks, theirs.passages),
    'seconds to index, with different embedders': row(indexMs / 1000, theirs.indexSeconds),
  });
  console.log(
    `One at a time, ${Math.round(100 * ours.runtimeShare)}% of the service's CPU time was inside ` +
      `ONNX Runtime. It holds ${Math.round(await bench.residentMegabytes())} MB.`,
  );
}

async function measure(bench: Workbench, questions: ReturnType<typeof phasesOf>) {
  const reportUrls: string[] = [];
  const ask = async () => {
    const { status, result } = await bench.submit(60);
    if (!result) throw new Error(`A task is ${status}.`);
    reportUrls.push(result.reportUrl);
  };
  bench.useQuestions([...questions.warmUp, ...questions.together, ...questions.alone]);
  await repeat(questions.warmUp.length, ask, CALLERS);
  const togetherMs = await millisecondsFor(() => repeat(questions.together.length, ask, CALLERS));
  // Under load the runtime's time would include its waits for a core.
  const before = await scrape(bench.site.api);
  const times = await oneAtATime(questions.alone.length, ask);
  const after = await scrape(bench.site.api);
  await requireAllModels(bench, reportUrls);
  const increase = (metric: string) => after[metric] - before[metric];
  return {
    perSecond: (1000 * questions.together.length) / togetherMs,
    times,
    runtimeShare:
      increase('footnote_model_runtime_seconds_total') / increase('process_cpu_seconds_total'),
  };
}

/** An answer that went without a model would be quick, and must not count. */
async function requireAllModels(bench: Workbench, reportUrls: string[]): Promise<void> {
  for (const url of reportUrls) {
    const { body } = await bench.request(url);
    const { degradations } = (await body.json()) as { degradations: string[] };
    if (degradations.length > 0) throw new Error(`A report has ${degradations.join(' and ')}.`);
  }
}

/** Waits until every model and vector is ready. */
async function embeddedChunks(bench: Workbench): Promise<number> {
  for (;;) {
    const { status, summary, models } = await readinessOf(bench.site.api, SCOPE);
    if (status === 'ready') return Math.max(...models.map(({ totalChunks }) => totalChunks ?? 0));
    if (status !== 'preparing') throw new Error(summary);
    await sleep(POLL_MS);
  }
}

function phasesOf(listed: string[]): Record<keyof typeof QUESTIONS, string[]> {
  let left = [...new Set(listed)];
  const share = Math.min(
    1,
    left.length / (QUESTIONS.warmUp + QUESTIONS.alone + QUESTIONS.together),
  );
  const take = (most: number) => {
    const taken = spread(left, Math.ceil(share * most));
    left = left.filter((question) => !taken.includes(question));
    return taken;
  };
  return {
    alone: take(QUESTIONS.alone),
    warmUp: take(QUESTIONS.warmUp),
    together: take(QUESTIONS.together),
  };
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
