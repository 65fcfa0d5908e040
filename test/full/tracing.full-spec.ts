import { randomBytes, randomUUID } from 'node:crypto';
import { accepted, DEFAULT_SCOPE, Deployment, eventually, until } from '../support/index.js';
import { TraceReceiver } from '../support/trace-receiver.js';

const QUESTION = 'How many attempts does a zebra task get?';
const CALLER_SPAN = '00f067aa0ba902b7';
const REQUEST = 'POST /v1/research-tasks';

let receiver: TraceReceiver;
let site: Deployment;
beforeAll(async () => {
  receiver = await TraceReceiver.start();
  site = await Deployment.create({ env: receiver.env });
  await Promise.all([site.spawn({ role: 'api' }), site.spawn({ role: 'worker' })]);
  await site.api.putDocument('zebra.md', '# Zebra\n\nA zebra task gets five attempts.\n');
});
afterAll(async () => {
  await receiver.stop();
  await site.stop();
});

async function ask(headers: Record<string, string> = {}) {
  const { taskId } = accepted(
    await site.api.post(
      '/v1/research-tasks',
      { question: QUESTION, corpusScope: [DEFAULT_SCOPE] },
      { headers: { 'idempotency-key': randomUUID(), ...headers } },
    ),
  );
  await site.api.waitForTask(taskId, 'completed');
  return taskId as string;
}

function callerTrace(flags = '01') {
  const traceId = randomBytes(16).toString('hex');
  return { traceId, headers: { traceparent: `00-${traceId}-${CALLER_SPAN}-${flags}` } };
}

/** Each span as `role: parent > name`. */
function outline(traceId: string): string[] {
  const spans = receiver.trace(traceId);
  const names = new Map(spans.map(({ spanId, name }) => [spanId, name])).set(CALLER_SPAN, 'caller');
  return spans.map(
    ({ name, parentSpanId, resource }) =>
      `${resource['footnote.role']}: ${parentSpanId ? (names.get(parentSpanId) ?? '?') : ''} > ${name}`,
  );
}

const traceOfTask = async (taskId: string) =>
  (await until(() => receiver.spans.find((span) => span.attributes['footnote.task_id'] === taskId)))
    .traceId;

it("gives one connected trace from the caller's traceparent, across an API process and a worker", async () => {
  const { traceId, headers } = callerTrace();
  const taskId = await ask(headers);

  const steps = [
    'configuration',
    'authorisation',
    'retrieval',
    'planner',
    'validation',
    'artifact-write',
    'artifact-verification',
    'commit',
  ];
  await eventually(() => {
    expect(outline(traceId)).toEqual(
      expect.arrayContaining([
        `api: caller > ${REQUEST}`,
        `api: ${REQUEST} > publish task.run`,
        `worker: ${REQUEST} > process task.run`,
        ...steps.map((step) => `worker: process task.run > ${step}`),
      ]),
    );
    expect(outline(traceId).filter((line) => line.includes('?'))).toEqual([]);
  });
  expect(await traceOfTask(taskId)).toBe(traceId);
  expect(receiver.trace(traceId).find(({ name }) => name === REQUEST)).toMatchObject({
    attributes: { 'http.route': '/v1/research-tasks', 'http.response.status_code': 202 },
    resource: { 'service.name': 'footnote' },
  });
  expect(
    await site.sql('SELECT DISTINCT trace_id FROM task_events WHERE task_id = $1', [taskId]),
  ).toEqual([{ trace_id: traceId }]);
});

it('starts a trace for a caller that sends a malformed traceparent', async () => {
  const traceId = await traceOfTask(await ask({ traceparent: 'nonsense' }));
  await eventually(() => expect(outline(traceId)).toContain(`api:  > ${REQUEST}`));
});

it("names the request's trace in a problem", async () => {
  const { body } = await site.api.get('/v1/research-tasks/task-zebra');
  await eventually(() =>
    expect(outline(body.traceId)).toEqual(['api:  > GET /v1/research-tasks/:taskId']),
  );
});

it('keeps a retry in the same trace, and marks the step that failed', async () => {
  await site.sql('ALTER TABLE artifacts ADD CONSTRAINT refuses CHECK (false) NOT VALID');
  const { traceId, headers } = callerTrace();
  const asking = ask(headers);
  const failed = await until(() => receiver.trace(traceId).find((span) => span.failed));
  await site.sql('ALTER TABLE artifacts DROP CONSTRAINT refuses');
  await asking;

  expect(failed.name).toBe('artifact-write');
  await eventually(() => expect(outline(traceId)).toContain('worker: process task.run > commit'));
});

it('exports nothing of a trace that the caller did not sample', async () => {
  const { traceId, headers } = callerTrace('00');
  await ask(headers);
  const later = await traceOfTask(await ask());
  await eventually(() => expect(outline(later)).toContain(`worker: ${REQUEST} > process task.run`));
  expect(receiver.trace(traceId)).toEqual([]);
});

it('exports no question, document name, document text or key', async () => {
  await traceOfTask(await ask());
  const exported = Buffer.concat(receiver.exports.map(({ body }) => body)).toString();
  expect(exported).toContain('PUT /v1/corpora/:scope/documents/:documentId');
  expect(exported).not.toMatch(/zebra/i);
  expect(exported).not.toContain(site.adminKey);
});

it('sends protobuf by default, and its last spans as it stops', async () => {
  const env = { OTEL_EXPORTER_OTLP_PROTOCOL: undefined, OTEL_BSP_SCHEDULE_DELAY: '600000' };
  const api = await site.spawn({ role: 'api', env });
  const { traceId, headers } = callerTrace();
  await site.api.at(api.url).get('/v1/research-tasks', { headers });
  expect(await api.stop()).toBe(0);

  expect(
    await until(() => receiver.exports.find(({ body }) => body.includes(traceId, 0, 'hex'))),
  ).toMatchObject({ path: '/v1/traces', contentType: 'application/x-protobuf' });
});
