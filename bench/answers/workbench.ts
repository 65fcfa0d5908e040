import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Agent } from 'undici';
import { Deployment, eventually } from '../../test/support/index.js';
import { millisecondsFor } from '../figures.js';
import { usageOf } from '../process-usage.js';
import { CALLERS, repeat } from './load.js';

export const SCOPE = 'bench';

interface SubmittedTask {
  status: string;
  eventsUrl: string;
  result: { reportUrl: string } | null;
}

/** The built service with its default settings, a corpus, and a caller who asks about it. */
export class Workbench {
  private readonly http = new Agent();
  private key = '';
  private asked = 0;

  private constructor(
    readonly site: Deployment,
    readonly folder: string,
    public questions: string[],
  ) {}

  static async create(folder: string, questionsFile: string): Promise<Workbench> {
    const lines = new TextDecoder().decode(readFileSync(questionsFile)).split('\n');
    const questions = lines.filter((line) => line.trim()).map((line) => JSON.parse(line).question);
    return new Workbench(await newSite(), folder, questions);
  }

  /** Another installation, for the same corpus and questions. */
  async twin(): Promise<Workbench> {
    return new Workbench(await newSite(), this.folder, this.questions);
  }

  async open(options?: Parameters<Deployment['spawn']>[0]): Promise<void> {
    await this.site.spawn(options);
    const { code, stderr } = await this.site.cli(['ingest', this.folder, '--scope', SCOPE]);
    if (code !== 0) throw new Error(stderr);
    this.key = (await this.site.keyFor()).key ?? '';
  }

  /** Asks these from now on, in place of those in the file. */
  useQuestions(questions: string[]): void {
    this.questions = questions;
    this.asked = 0;
  }

  request(path: string, options: object = {}, headers: object = {}) {
    return this.http.request({
      origin: this.site.url,
      path,
      method: 'GET',
      headers: { authorization: `Bearer ${this.key}`, ...headers },
      ...options,
    });
  }

  async submit(waitSeconds: number): Promise<SubmittedTask> {
    const question = this.questions[this.asked++ % this.questions.length];
    const { statusCode, body } = await this.request(
      '/v1/research-tasks',
      { method: 'POST', body: JSON.stringify({ question, corpusScope: [SCOPE] }) },
      {
        'content-type': 'application/json',
        'idempotency-key': randomUUID(),
        prefer: `wait=${waitSeconds}`,
      },
    );
    if (statusCode >= 300) throw new Error(await body.text());
    return (await body.json()) as SubmittedTask;
  }

  /** One question, from its request to the reply that holds its verified result. */
  readonly ask = async (): Promise<void> => {
    const { status } = await this.submit(60);
    if (status !== 'completed' && status !== 'no_answer') throw new Error(`A task is ${status}.`);
  };

  async answersPerSecond(count: number, callers = CALLERS): Promise<number> {
    return (1000 * count) / (await millisecondsFor(() => repeat(count, this.ask, callers)));
  }

  /** Resolves to the milliseconds until every report is in the vault. */
  vaultCaughtUp(): Promise<number> {
    const waiting = () =>
      this.site.sql(`SELECT FROM vault_receipts WHERE status = 'staged' LIMIT 1`);
    return millisecondsFor(() => eventually(async () => (await waiting()).length === 0));
  }

  async residentMegabytes(): Promise<number> {
    return (await usageOf(this.site.process)).megabytes;
  }

  async close(): Promise<void> {
    await this.http.destroy();
    await this.site.stop();
  }
}

/** One key stands for many callers, so its limit is counted but set out of reach. */
function newSite(): Promise<Deployment> {
  return Deployment.create({ env: { FOOTNOTE_RATE_LIMIT: '100000' }, ownPostgres: true });
}
