// The checks in promises.e2e-spec.ts are only worth having if they can fail.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, findBreakingChanges } from 'graphql';
import { restBreaks } from '../support/api-breaks.js';
import { codesIn } from '../support/codes.js';
import { ROOT } from '../support/index.js';
import { surfaceBreaks } from '../support/surface.js';

const frozen = (file) => readFileSync(join(ROOT, 'test/fixtures/release-1', file), 'utf8');

/** What `compare` says once `change` has been made to a copy of the frozen file. */
function breaksAfter(change, file, compare): string[] {
  const [was, is] = [JSON.parse(frozen(file)), JSON.parse(frozen(file))];
  change(is);
  return compare(was, is);
}

describe('in the OpenAPI document', () => {
  const breaks = (change) =>
    breaksAfter(
      ({ paths, components }) => change(components.schemas, paths),
      'openapi.json',
      restBreaks,
    );
  const TASKS = '/v1/research-tasks';

  it.each([
    ['get /health/live is gone', (_, paths) => delete paths['/health/live']],
    [`get ${TASKS} parameters.limit is gone`, (_, paths) => paths[TASKS].get.parameters.shift()],
    [`get ${TASKS} has another operation id`, (_, paths) => (paths[TASKS].get.operationId = 'x')],
    [`get ${TASKS} is closed to a caller`, (_, paths) => (paths[TASKS].get['x-roles'] = ['admin'])],
    [
      `post ${TASKS} request.limits is now required`,
      (all) => all.CreateResearchTaskInput.required.push('limits'),
    ],
    [`post ${TASKS} 202.stage is gone`, (all) => delete all.ResearchTask.properties.stage],
    [
      `post ${TASKS} 202.version has another type`,
      (all) => (all.ResearchTask.properties.version.type = 'string'),
    ],
    ['TaskEvent.type has lost a value', (all) => all.TaskEvent.properties.type.enum.pop()],
    ['TaskEvent.resultUrl is gone', (all) => delete all.TaskEvent.properties.resultUrl],
    [
      'post /v1/webhooks request.eventTypes[] has lost a value',
      (all) => all.CreateWebhookInput.properties.eventTypes.items.enum.pop(),
    ],
    ['Problem.code is no longer required', (all) => (all.Problem.required = [])],
  ])('reports that %s', (fault, change) => {
    expect(breaks(change)).toContain(fault);
  });

  it('a new route, field, filter or kind of event is no break', () => {
    const add = (all, paths) => {
      paths['/v1/things'] = paths[TASKS];
      paths[TASKS].get.parameters.push({ name: 'tag', schema: { type: 'string' } });
      all.CreateResearchTaskInput.properties.tag = { type: 'string' };
      all.ResearchTask.properties.tag = { type: 'string' };
      all.ResearchTask.required.push('tag');
      all.TaskEvent.properties.type.enum.push('task.tagged');
    };
    expect(breaks(add)).toEqual([]);
  });
});

it.each([
  ['a renamed field', 'terminalCode:', 'endCode:', ['FIELD_REMOVED']],
  ['a new required argument', 'researchTask(', 'researchTask(tag: ID!, ', ['REQUIRED_ARG_ADDED']],
  ['a new field', 'terminalCode:', 'tag: ID terminalCode:', []],
])('in the GraphQL schema, %s is judged rightly', (_, from, to, faults) => {
  const was = frozen('schema.graphql');
  const found = findBreakingChanges(buildSchema(was), buildSchema(was.replace(from, to)));
  expect(found.map(({ type }) => type)).toEqual(faults);
});

describe('in commands, MCP tools, webhooks, settings, codes and exports', () => {
  const breaks = (change) => breaksAfter(change, 'surface.json', surfaceBreaks);
  const remove = (names, name) => names.splice(names.indexOf(name), 1);

  it.each([
    ['footnote task list is gone', ({ commands }) => delete commands['task list']],
    ['footnote ask.--json is gone', ({ commands }) => delete commands.ask.properties['--json']],
    ['footnote ask.--json is now required', ({ commands }) => commands.ask.required.push('--json')],
    [
      'footnote serve.--role has lost a value',
      ({ commands }) => commands.serve.properties['--role'].enum.pop(),
    ],
    [
      'footnote serve.--role has another default',
      ({ commands }) => (commands.serve.properties['--role'].default = 'api'),
    ],
    [
      'tool ask input.waitSeconds is gone',
      ({ tools }) => delete tools.ask.input.properties.waitSeconds,
    ],
    ['tool ask output.report is gone', ({ tools }) => delete tools.ask.output.properties.report],
    ['FOOTNOTE_LEASE_MS is gone', ({ settings }) => delete settings.FOOTNOTE_LEASE_MS],
    ['PORT has another default', ({ settings }) => (settings.PORT.default = 8080)],
    ['PORT has another type', ({ settings }) => (settings.PORT.type = 'boolean')],
    [
      'FOOTNOTE_TASK_RETENTION_DAYS has another default',
      ({ settings }) => (settings.FOOTNOTE_TASK_RETENTION_DAYS.default = 90),
    ],
    ['webhook webhook.ping is gone', ({ webhooks }) => delete webhooks['webhook.ping']],
    [
      'webhook report.stale.timestamp is gone',
      ({ webhooks }) => delete webhooks['report.stale'].properties.timestamp,
    ],
    [
      'webhook handoff.opened.data.owner is gone',
      ({ webhooks }) => delete webhooks['handoff.opened'].properties.data.properties.owner,
    ],
    [
      'webhook task.failed.data.version has another type',
      ({ webhooks }) =>
        (webhooks['task.failed'].properties.data.properties.version.type = 'string'),
    ],
    ['ATTEMPTS_EXHAUSTED is gone', ({ codes }) => remove(codes, 'ATTEMPTS_EXHAUSTED')],
    [
      'TASK_NOT_FOUND with status 404 is gone',
      ({ codes }) => remove(codes, 'TASK_NOT_FOUND with status 404'),
    ],
    ['./client is gone', ({ exports }) => remove(exports, './client')],
    ['Footnote.ask is gone', ({ exports }) => remove(exports, 'Footnote.ask')],
  ])('reports that %s', (fault, change) => {
    expect(breaks(change)).toEqual([fault]);
  });

  it('an addition is no break', () => {
    const add = ({ commands, tools, webhooks, settings, codes, exports }) => {
      commands.tag = commands.ask;
      commands.ask.properties['--tag'] = { type: 'string' };
      tools.tag = tools.ask;
      webhooks['task.tagged'] = webhooks['task.failed'];
      webhooks['task.failed'].properties.data.properties.tag = { type: 'string' };
      settings.FOOTNOTE_TAG = { type: 'string' };
      codes.push('TAG_NOT_FOUND');
      exports.push('Footnote.tag');
    };
    expect(breaks(add)).toEqual([]);
  });
});

it.each([
  [`new Problem(410, 'TAG_GONE', detail)`, ['TAG_GONE', 'TAG_GONE with status 410']],
  [`Problem.conflict('TAG_GONE', detail)`, ['TAG_GONE', 'TAG_GONE with status 409']],
  [`const STATUS = { TAG_GONE: 422 }`, ['TAG_GONE', 'TAG_GONE with status 422']],
  [`const REFUSALS = { 413: ['TAG_GONE', detail] }`, ['TAG_GONE', 'TAG_GONE with status 413']],
  [`fail({ code: 'TAG_GONE', limit: MAX_TAGS })`, ['TAG_GONE']],
  [`code === 'ECONNREFUSED' // 'TAG_GONE'`, []],
])('finds the codes in %s', (source, codes) => {
  expect(codesIn(source)).toEqual(codes);
});
