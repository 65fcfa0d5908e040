import fc from 'fast-check';
import { Backlog, LAST_TURN } from './backlog.js';

/** Serves the lowest turn first and equal turns in order of arrival, as BullMQ does. */
class Queue {
  tasks = [];
  arrivals = 0;

  add(asker) {
    const callers = [...new Set(this.tasks.map((task) => task.asker))].map((one) => {
      const turns = this.tasks.filter((task) => task.asker === one).map(({ turn }) => turn);
      return { asker: one, tasks: turns.length, firstTurn: turns[0], lastTurn: turns.at(-1) };
    });
    this.tasks.push({ asker, turn: new Backlog(callers).join(asker), arrival: this.arrivals++ });
    this.tasks.sort((a, b) => a.turn - b.turn);
  }

  take() {
    return this.tasks.shift();
  }
}

const history = fc.array(fc.constantFrom('a', 'a', 'b', 'c', 'take', 'take', 'take'), {
  maxLength: 200,
  size: 'max',
});

function queueAfter(steps) {
  const queue = new Queue();
  for (const step of steps) {
    if (step === 'take') queue.take();
    else queue.add(step);
  }
  return queue;
}

it("keeps each caller's tasks in the order in which they came", () => {
  fc.assert(
    fc.property(history, (steps) => {
      const own = queueAfter(steps).tasks.filter(({ asker }) => asker === 'a');
      expect(own).toEqual(own.toSorted((x, y) => x.arrival - y.arrival));
    }),
    { seed: 1 },
  );
});

it('puts at most one task of each other caller before a single question', () => {
  fc.assert(
    fc.property(history, (steps) => {
      const askers = queueAfter([...steps, 'new']).tasks.map(({ asker }) => asker);
      const ahead = askers.slice(0, askers.indexOf('new'));
      expect(ahead).toEqual([...new Set(ahead)]);
    }),
    { seed: 2 },
  );
});

it('shares the workers evenly between a load that has long been running and a new batch', () => {
  const queue = queueAfter(Array(20).fill('steady'));
  const serve = () => {
    const { asker } = queue.take();
    if (asker === 'steady') queue.add(asker);
    return asker;
  };
  Array.from({ length: 1000 }, serve);
  for (let n = 0; n < 200; n++) queue.add('batch');

  const served = Array.from({ length: 200 }, serve);
  expect(served.filter((asker) => asker === 'steady').length).toBeGreaterThanOrEqual(99);
  expect(served.filter((asker) => asker === 'batch').length).toBeGreaterThanOrEqual(99);
});

it('counts what joins between two counts', () => {
  const backlog = new Backlog([{ asker: 'a', tasks: 3, firstTurn: 40, lastTurn: 42 }]);
  expect(['a', 'b', 'b', 'b'].map((asker) => backlog.join(asker))).toEqual([43, 0, 40, 41]);
  expect([backlog.total, backlog.waitingOf('a'), backlog.waitingOf('b')]).toEqual([7, 4, 3]);
});

it('gives no turn that BullMQ would refuse', () => {
  const backlog = new Backlog([{ asker: 'a', tasks: 1, firstTurn: 0, lastTurn: LAST_TURN - 1 }]);
  expect([backlog.join('a'), backlog.join('a')]).toEqual([LAST_TURN, LAST_TURN]);
});
