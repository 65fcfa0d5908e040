import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';

/** The peer's process. It polls Postgres, so it is suspended while it is not being measured. */
export class Peer {
  private readonly child: ChildProcess;

  constructor(databaseUrl: string) {
    this.child = fork(new URL('peer-process.ts', import.meta.url), [databaseUrl]);
  }

  async ready(): Promise<void> {
    await once(this.child, 'message');
    this.child.kill('SIGSTOP');
  }

  workflowsPerSecond(count: number): Promise<number> {
    return this.measure({ together: count });
  }

  oneAtATime(count: number): Promise<number[]> {
    return this.measure({ oneAtATime: count });
  }

  stop(): void {
    this.child.kill('SIGKILL');
  }

  private async measure<Result>(order: object): Promise<Result> {
    this.child.kill('SIGCONT');
    this.child.send(order);
    const [result] = await once(this.child, 'message');
    this.child.kill('SIGSTOP');
    return result;
  }
}
