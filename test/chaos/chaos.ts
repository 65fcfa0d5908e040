// npm run chaos -- [--tasks 5000] [--rounds 3] [--seed 1] [--break-fence]
import { parseArgs } from 'node:util';
import { runChaos } from './run-chaos.js';

const { values } = parseArgs({
  options: {
    tasks: { type: 'string', default: '5000' },
    rounds: { type: 'string', default: '3' },
    seed: { type: 'string', default: '1' },
    'break-fence': { type: 'boolean', default: false },
  },
});

const { violations, figures, recoveries } = await runChaos({
  tasks: Number(values.tasks),
  rounds: Number(values.rounds),
  seed: Number(values.seed),
  breakFence: values['break-fence'],
  onFault: (name, accepted) => console.error(`${accepted} tasks accepted: ${name}`),
});

console.table(figures);
console.table(recoveries);
for (const violation of violations.slice(0, 50)) console.log(violation);
console.log(`${violations.length} violations`);
process.exitCode = violations.length > 0 ? 1 : 0;
