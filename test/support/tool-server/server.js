// A tool server that follows docs/tools.md, except that it never uses the token to drop a
// duplicate: every call that reaches it acts, so that one made twice is counted twice.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';

const requests = [];
const effects = [];
const statuses = new Map();
const behaviours = new Map();
const held = new Map();

const hold = (title) => new Promise((release) => held.set(title, release));

async function act(request) {
  const token = request.headers['idempotency-key'];
  const input = await json(request);
  const behaviour = behaviours.get(input.title) ?? behaviours.get('*') ?? {};
  requests.push({ token, input, path: request.url, headers: request.headers });
  statuses.set(token, { status: 'pending' });
  if (behaviour.hold === 'before-effect') await hold(input.title);
  if (behaviour.acts === false) {
    statuses.delete(token);
    return behaviour;
  }
  effects.push({ token, input });
  const body = behaviour.body ?? { ticket: effects.length, title: input.title };
  statuses.set(token, { status: 'succeeded', output: body });
  if (behaviour.hold === 'after-effect') await hold(input.title);
  await delay(behaviour.delayMs ?? 0);
  return { ...behaviour, body };
}

async function control(request) {
  const { title, behaviour, release } = await json(request);
  if (behaviour) behaviours.set(title, behaviour);
  if (release) held.get(title)();
  return {};
}

function route(request) {
  const [, resource, token] = request.url.split('/');
  if (resource === 'control') return control(request);
  if (resource === 'log') return { body: { requests, effects } };
  if (resource === 'status') return { body: statuses.get(token) ?? { status: 'absent' } };
  return act(request);
}

const server = createServer(async (request, response) => {
  try {
    const { status = 200, headers = {}, body = {}, hangUp } = await route(request);
    if (hangUp) return void response.destroy();
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  } catch {
    response.destroy();
  }
});

// Closing an idle connection could cross a busy test's next request.
server.keepAliveTimeout = 0;
server.listen(0, '127.0.0.1', () => process.send(server.address().port));
process.on('disconnect', () => process.exit());
