import { Logger } from '@nestjs/common';

/** Repeats a pass, never overlapping itself. A failed pass is logged and the next one still runs. */
export class Periodic {
  private timer: NodeJS.Timeout | undefined;
  private currentPass: Promise<void> | undefined;

  constructor(
    private readonly name: string,
    private readonly everyMs: number,
    private readonly pass: () => Promise<unknown>,
  ) {}

  start(firstAfterMs = this.everyMs): void {
    this.timer = setTimeout(() => void (this.currentPass = this.runPass()), firstAfterMs).unref();
  }

  async stop(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    await this.currentPass;
  }

  private async runPass(): Promise<void> {
    try {
      await this.pass();
    } catch (error) {
      new Logger(this.name).warn({ msg: 'A pass failed and will be tried again', error });
    }
    if (this.timer) this.start();
  }
}
