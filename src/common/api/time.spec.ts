import 'reflect-metadata';
import { IsTime } from './time.js';
import { validated } from './validation.js';

class Window {
  @IsTime()
  at: Date;
}

it.each([
  ['2026-01-31T09:00:00Z', '2026-01-31T09:00:00.000Z'],
  ['2026-01-31T17:00:00.250+08:00', '2026-01-31T09:00:00.250Z'],
  ['2026-01-31', '2026-01-31T00:00:00.000Z'],
])('reads %s', (at, instant) => {
  expect(validated(Window, { at }).at.toISOString()).toBe(instant);
});

it.each(['2026-01-31T09:00:00', '2026-02-30', '2026-W01', 'March 3', '1', 1, ''])(
  'refuses %j, which names no one instant',
  (at) => {
    expect(() => validated(Window, { at })).toThrow('at must be a time such as');
  },
);
