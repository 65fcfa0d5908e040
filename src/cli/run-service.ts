import { withServers } from '../common/local-servers/index.js';
import type { RoleName } from '../common/process-role.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** npm passes a Ctrl-C on to a child that has had it from the terminal already. */
const ECHO_MS = 1000;

/** Serves until a signal comes, then drains, lets go of the private servers and exits. */
export async function runService(
  role: RoleName,
  onListening?: (url: string) => Promise<void>,
): Promise<never> {
  const stopRequested = stopSignal();
  // Loading the service takes about as long as starting its servers, so do both at once.
  const loading = import('../app/start-service.js');
  await withServers(async () => {
    const { startService } = await loading;
    const service = await Promise.race([startService(role), stopRequested]);
    if (!service) return;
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
        if (Date.now() - firstAt > ECHO_MS) process.exit(1);
        resolve(undefined);
      });
    }
  });
}
