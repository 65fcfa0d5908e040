// Preloaded into a service under test, where it lets the test arm fault points over IPC.
import { isMainThread } from 'node:worker_threads';
import { interceptFaultPoints } from '../../dist/src/common/fault-points.js';

const faults = new Map();

const commands = {
  arm: ({ id, ...fault }) => faults.set(id, { id, ...fault, paused: [] }),
  release: ({ id }) =>
    faults
      .get(id)
      ?.paused.splice(0)
      .forEach((resume) => resume()),
  disarm: ({ id }) => {
    commands.release({ id });
    faults.delete(id);
  },
};

async function intercept(name, subject) {
  const fault = [...faults.values()].find(
    (armed) => armed.name === name && armed.times > 0 && (armed.subject ?? subject) === subject,
  );
  if (!fault) return;
  fault.times -= 1;
  const released = fault.action === 'pause' && new Promise((resume) => fault.paused.push(resume));
  await new Promise((sent) => process.send({ reached: fault.id, subject }, sent));
  if (fault.action === 'kill') process.kill(process.pid, 'SIGKILL');
  if (fault.action === 'throw') throw new Error(`Injected fault at ${name}`);
  await released;
}

if (isMainThread && process.channel) {
  for (const fault of JSON.parse(process.env.FOOTNOTE_TEST_FAULTS)) commands.arm(fault);
  interceptFaultPoints((name, subject) => (faults.size > 0 ? intercept(name, subject) : undefined));
  process.on('message', ({ command, request, fault }) => {
    commands[command](fault);
    process.send({ done: request });
  });
  // A test run that is killed must leave no service behind.
  process.on('disconnect', () => process.exit(1));
  process.channel.unref();
}
