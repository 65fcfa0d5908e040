import { ModelPool } from './model-pool.js';

/** Answers with its input and the number of steps that it has done, or dies as the input says. */
const COUNTER = `import { parentPort } from 'node:worker_threads';
  let steps = 0;
  parentPort.on('message', ({ input }) => {
    if (input === 'throw') throw new Error('A crash.');
    if (input === 'exit') process.exit(1);
    parentPort.postMessage({ output: input + ++steps });
  });`;

/**
 * Answers with its thread's id and cores. An input may name a gate in shared memory, to open it or to
 * wait for it.
 */
const GATED = `import { parentPort, threadId, workerData } from 'node:worker_threads';
  parentPort.on('message', ({ input: { opens, waitsFor, name } = {} }) => {
    if (opens) Atomics.store(opens, 0, 1), Atomics.notify(opens, 0);
    if (waitsFor) Atomics.wait(waitsFor, 0, 0);
    parentPort.postMessage({ output: { name, threadId, cores: workerData.threads } });
  });`;

const newGate = () => new Int32Array(new SharedArrayBuffer(4));

function poolOf(script: string, threads: number, copies: number): ModelPool {
  const file = new URL(`data:text/javascript,${encodeURIComponent(script)}`);
  return new ModelPool({ threads, copies, device: 'cpu' }, file);
}

let pool: ModelPool;
beforeEach(() => {
  pool = poolOf(COUNTER, 1, 2);
});
afterEach(() => pool.close());

const run = (inputs: unknown[], options = {}) =>
  pool.run({ path: '', step: 'embed' }, inputs, {
    signal: new AbortController().signal,
    ...options,
  });

it('lets questions overtake background work after one text, and callers take turns', async () => {
  const results = await Promise.all([
    run(['x', 'x'], { background: true }),
    run(['a', 'a'], { caller: 'busy' }),
    run(['b'], { caller: 'busy' }),
    run(['c', 'c'], { caller: 'other' }),
  ]);

  expect(results).toEqual([['x1', 'x7'], ['a2', 'a4'], ['b6'], ['c3', 'c5']]);
});

it('does no more steps of work that is aborted', async () => {
  const cancel = new AbortController();
  const started = run(['a', 'a', 'a'], { signal: cancel.signal });
  const waiting = run(['b'], { signal: cancel.signal });
  cancel.abort(new Error('Cancelled.'));

  await Promise.all([started, waiting].map((work) => expect(work).rejects.toThrow('Cancelled.')));
  expect(await run(['c'])).toEqual(['c2']);
});

it.each(['throw', 'exit'])('gives waiting work to a new thread after a crash (%s)', async (how) => {
  const [crashed, next] = await Promise.allSettled([run(['a', how]), run(['b'])]);

  expect(crashed).toMatchObject({ reason: { fault: 'failed', message: 'its thread crashed' } });
  expect(next).toMatchObject({ value: ['b1'] });
});

it('fails what waits when it is closed', async () => {
  const work = run(['a', 'b']);

  await Promise.all([expect(work).rejects.toThrow('the service is stopping'), pool.close()]);
});

it("runs one call's inputs on all the threads, and keeps their order", async () => {
  pool = poolOf(GATED, 3, 2);
  const gate = newGate();

  expect(
    await run([{ name: 'slow', waitsFor: gate }, { name: 'quick' }, { name: 'last', opens: gate }]),
  ).toMatchObject([
    { name: 'slow', cores: 1 },
    { name: 'quick', cores: 2 },
    { name: 'last', cores: 2 },
  ]);
});

it('keeps to the thread that has the model while that one is free', async () => {
  pool = poolOf(GATED, 2, 2);
  const gate = newGate();
  const runOn = async (path: string, input: object) => {
    const { signal } = new AbortController();
    const [output] = await pool.run({ path, step: 'embed' }, [input], { signal });
    return output.threadId;
  };
  const [first, second] = await Promise.all([
    runOn('one', { waitsFor: gate }),
    runOn('other', { opens: gate }),
  ]);

  expect(first).not.toBe(second);
  expect([await runOn('other', {}), await runOn('one', {})]).toEqual([second, first]);
});

it('leaves all the work to one copy of a model when a second cannot be loaded', async () => {
  const oneCopy = `import { parentPort } from 'node:worker_threads';
    parentPort.on('message', ({ step, input }) => {
      if (step === 'load') return parentPort.postMessage({ fault: 'unloadable', reason: 'full' });
      setTimeout(() => parentPort.postMessage({ output: input }), 100);
    });`;
  pool = poolOf(oneCopy, 2, 2);

  expect(await run(['a', 'b', 'c', 'd'])).toEqual(['a', 'b', 'c', 'd']);
  expect(await run(['e', 'f'])).toEqual(['e', 'f']);
});
