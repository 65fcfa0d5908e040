// npm run chaos -- [--tasks 5000] [--clients 48] [--rounds 3] [--seed 1]
//   [--models smallest|default] [--source] [--cluster 1|2] [--break-fence]
import { parseArgs } from 'node:util';
import { runChaos } from './run-chaos.js';

const { values } = parseArgs({
  options: {
    tasks: { type: 'string', default: '5000' },
    clients: { type: 'string', default: '48' },
    rounds: { type: 'string', default: '3' },
    seed: { type: 'string', default: '1' },
    models: { type: 'string' },
    source: { type: 'boolean', default: false },
    cluster: { type: 'string' },
    'break-fence': { type: 'boolean', default: false },
  },
});
if (![undefined, 'smallest', 'default'].includes(values.models))
  throw new Error('--models must be smallest or default.');
if (![undefined, '1', '2'].includes(values.cluster))
  throw new Error('--cluster must be 1 or 2, the number of nodes.');

const { violations, figures, recoveries } = await runChaos({
  tasks: Number(values.tasks),
  clients: Number(values.clients),
  rounds: Number(values.rounds),
  seed: Number(values.seed),
  models: values.models,
  source: values.source,
  cluster: values.cluster && Number(values.cluster),
  breakFence: values['break-fence'],
  onFault: (name, accepted) => console.error(`${accepted} tasks accepted: ${name}`),
});

console.table(figures);
console.table(recoveries);
for (const violation of violations.slice(0, 50)) console.log(violation);
console.log(`${violations.length} violations`);
process.exitCode = violations.length > 0 ? 1 : 0;
