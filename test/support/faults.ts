import type { ChildProcess } from 'node:child_process';

export interface FaultOptions {
  action: 'throw' | 'kill' | 'pause';
  /** How often it fires: once by default, and `Infinity` until it is disarmed. */
  times?: number;
  /** Fires only where the fault point names this subject, such as a task id. */
  subject?: string;
}

export interface Fault {
  /** Resolves, with the subject, when the fault first fires. */
  reached: Promise<string | undefined>;
  /** The subject of each firing so far. */
  hits: (string | undefined)[];
  /** Lets what is paused go on. */
  release(): Promise<void>;
  /** Releases, and fires no more. */
  disarm(): Promise<void>;
}

interface Message {
  done?: number;
  reached?: number;
  subject?: string;
}

let lastId = 0;

/** Describes a fault for `fault-preload.js`. `times` is capped, since JSON has no Infinity. */
export function describeFault(name: string, { times = 1, ...options }: FaultOptions) {
  return { id: ++lastId, name, ...options, times: Math.min(times, Number.MAX_SAFE_INTEGER) };
}

export function watchFault(child: ChildProcess, id: number): Fault {
  const hits: Fault['hits'] = [];
  const reached = new Promise<string | undefined>((resolve) => {
    child.on('message', (message: Message) => {
      if (message.reached !== id) return;
      hits.push(message.subject);
      resolve(message.subject);
    });
  });
  return {
    reached,
    hits,
    release: () => command(child, 'release', { id }),
    disarm: () => command(child, 'disarm', { id }),
  };
}

/**
 * Sends a command to `fault-preload.js`. Resolves once it has been carried out, or the process has
 * died.
 */
export function command(child: ChildProcess, name: string, fault: object): Promise<void> {
  const request = ++lastId;
  return new Promise((resolve) => {
    const finish = () => {
      child.off('message', onMessage).off('exit', finish);
      resolve();
    };
    const onMessage = ({ done }: Message) => done === request && finish();
    child.on('message', onMessage).on('exit', finish);
    child.send({ command: name, request, fault }, (error) => error && finish());
  });
}
