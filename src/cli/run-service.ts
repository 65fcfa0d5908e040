import { within } from '../common/deadline.js';
import { withServers } from './local-servers/index.js';
import type { RoleName } from '../common/process-role.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * npm forwards a Ctrl-C that the terminal has already sent, so a second signal this soon is
 * ignored.
 */
const DUPLICATE_SIGNAL_MS = 1000;

/** How long a start that was interrupted has to finish, so that it can be stopped in good order. */
const START_GRACE_MS = 3000;

/** Serves until a signal comes, then drains, lets go of the private servers and exits. */
export async function runService(
  role: RoleName,
  onListening?: (url: string) => Promise<void>,
): Promise<never> {
  const stopRequested = stopSignal();
  // Loading the service takes about as long as starting its servers, so do both at once.
  const loading = import('../app/start-service.js');
  await withServers(async () => {
    const loaded = await Promise.race([stopRequested, loading]);
    if (!loaded) return;
    const starting = loaded.startService(role);
    const service = await Promise.race([starting, stopRequested]);
    if (!service) {
      const late = await within(START_GRACE_MS, starting).catch(() => undefined);
      // Letting go of the servers takes a while, in which a start that hung would go on without them.
      return late ? late.stop() : process.exit();
    }
    try {
      await Promise.race([onListening?.(service.url), stopRequested]);
      await stopRequested;
    } finally {
      await service.stop();
    }
  });
  process.exit();
}

/** A second signal ends the process at once, which the private servers' supervisor notices. */
function stopSignal(): Promise<undefined> {
  return new Promise((resolve) => {
    let firstAt: number | undefined;
    for (const signal of STOP_SIGNALS) {
      process.on(signal, () => {
        firstAt ??= Date.now();
        if (Date.now() - firstAt > DUPLICATE_SIGNAL_MS) process.exit(1);
        resolve(undefined);
      });
    }
  });
}
