import { setTimeout as sleep } from 'node:timers/promises';
import { StatusLine } from './output/index.js';

const FIRST_PAUSE_MS = 100;
const MAX_PAUSE_MS = 2000;

/** Polls a resource and shows its progress, until `progressOf` returns false. */
export async function poll<Resource>(
  read: () => Promise<Resource>,
  progressOf: (resource: Resource) => string | false,
): Promise<Resource> {
  const status = new StatusLine();
  try {
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(1.2 * pause, MAX_PAUSE_MS)) {
      const resource = await read();
      const progress = progressOf(resource);
      if (!progress) return resource;
      status.show(progress);
      await sleep(pause);
    }
  } finally {
    status.clear();
  }
}
