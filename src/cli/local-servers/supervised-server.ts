import { setTimeout as sleep } from 'node:timers/promises';
import type { LocalServer } from './local-server.js';

const WATCH_INTERVAL_MS = 250;

/** Starts a server, and starts it again whenever it dies. */
export class SupervisedServer {
  readonly started: Promise<string>;
  private readonly watching: Promise<void>;
  private readonly stopping = new AbortController();

  constructor(private readonly server: LocalServer) {
    this.started = server.start().then(() => server.url);
    this.watching = this.watch();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.watching;
    await this.server.stop();
  }

  private async watch(): Promise<void> {
    await this.started.catch(console.error);
    const { signal } = this.stopping;
    while (await sleep(WATCH_INTERVAL_MS, true, { signal }).catch(() => false)) {
      if (!this.server.running) await this.server.start().catch(console.error);
    }
  }
}
