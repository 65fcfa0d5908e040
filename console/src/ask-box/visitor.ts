import {
  type Answer,
  type AskOptions,
  type FeedbackInput,
  Footnote,
  FootnoteError,
  type VisitorToken,
  visitorToken,
} from '../../../src/client/index.js';

/** How long requests are retried: enough for a restart or a full queue. */
const PATIENCE_MS = 12_000;
const TURNS_KEPT = 10;
/** The statuses that mean an answer no longer exists. Any other refusal may be temporary. */
const GONE = [404, 410];

interface Session extends VisitorToken {
  /** The conversation, oldest first. */
  taskIds: string[];
}

const hasExpired = (error: unknown) => error instanceof FootnoteError && error.status === 401;

/**
 * One reader in one tab. Its token and conversation outlive a page, and nothing outlives the tab.
 */
export class Visitor {
  readonly #client: Footnote;
  readonly #storageKey: string;
  #session?: Promise<Session>;

  constructor(
    private readonly url: string,
    private readonly widgetId: string,
  ) {
    this.#storageKey = `footnote-ask:${widgetId}`;
    const key = async () => (await this.session()).token;
    this.#client = new Footnote({ url, key, patienceMs: PATIENCE_MS });
  }

  session(): Promise<Session> {
    return (this.#session ??= this.#resumeOrStart().catch((error: unknown) => {
      this.#session = undefined;
      throw error;
    }));
  }

  /** If the token has to be renewed, the conversation is lost and `onRenewal` is called. */
  async ask(question: string, options: AskOptions, onRenewal: () => void): Promise<Answer> {
    const send = async () => {
      const session = await this.session();
      const followUpTo = session.taskIds.at(-1);
      const answer = await this.#client.ask({ question, followUpTo }, options);
      if (answer.report) this.#save(session, [...session.taskIds, answer.task.taskId]);
      return answer;
    };
    try {
      return await send();
    } catch (error) {
      // With a short retention, the task that it follows up can go before the token does.
      const isGone = error instanceof FootnoteError && error.code === 'TASK_NOT_FOUND';
      if (!hasExpired(error) && !isGone) throw error;
      if ((await this.session()).taskIds.length > 0) onRenewal();
      this.#forget();
      return send();
    }
  }

  /** Fetches the conversation's answers. They are never cached, since one can be withdrawn. */
  async earlierAnswers(): Promise<Answer[]> {
    const session = await this.session();
    const read = (taskId: string) =>
      this.#client.read(taskId).catch((error: unknown) => {
        if (error instanceof FootnoteError && GONE.includes(error.status)) return [];
        throw error;
      });
    try {
      const answers = (await Promise.all(session.taskIds.map(read))).flat();
      this.#save(
        session,
        answers.map(({ task }) => task.taskId),
      );
      return answers;
    } catch (error) {
      if (!hasExpired(error)) throw error;
      this.#forget();
      return [];
    }
  }

  async startOver(): Promise<void> {
    this.#save(await this.session(), []);
  }

  async rate(taskId: string, feedback: FeedbackInput): Promise<void> {
    await this.#client.rate(taskId, feedback);
  }

  async cancel(taskId: string): Promise<void> {
    const params = { path: { taskId } };
    await this.#client.api.POST('/v1/research-tasks/{taskId}/cancellation', { params });
  }

  async #resumeOrStart(): Promise<Session> {
    const stored = withStorage(
      (storage) => JSON.parse(storage.getItem(this.#storageKey) ?? 'null') as Session | null,
    );
    if (stored?.token && Array.isArray(stored.taskIds)) return stored;
    const session = { ...(await visitorToken(this.url, this.widgetId)), taskIds: [] };
    this.#save(session, []);
    return session;
  }

  #save(session: Session, taskIds: string[]): void {
    session.taskIds = taskIds.slice(-TURNS_KEPT);
    withStorage((storage) => storage.setItem(this.#storageKey, JSON.stringify(session)));
  }

  #forget(): void {
    this.#session = undefined;
    withStorage((storage) => storage.removeItem(this.#storageKey));
  }
}

/** A browser may refuse storage. The conversation then ends with the page. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
