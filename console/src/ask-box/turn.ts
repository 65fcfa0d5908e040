import { randomKey } from '../../../src/client/random-key.js';
import type { Answer, TaskEvent } from '../../../src/client/index.js';
import { element } from '../answer/element';
import { describeAskFailure } from './failures';
import { feedbackView } from './feedback-view';
import { reportView } from './report-view';
import type { Texts } from './texts';
import type { Visitor } from './visitor';

/** How many characters of an answer are announced to a screen reader. */
const SPOKEN_LENGTH = 400;

interface Listener {
  announce(text: string): void;
  retry(): void;
}

/** One question, and under it the progress, the answer or why there is none. */
export class Turn {
  readonly root: HTMLElement;
  readonly #body = element('div', []);
  /** A retry after a lost reply finds the same task, so the quota is charged once. */
  #idempotencyKey = randomKey();

  constructor(
    private readonly question: string,
    private readonly visitor: Visitor,
    private readonly t: Texts,
    private readonly listener: Listener,
  ) {
    const heading = element('h3', [question], { dir: 'auto' });
    this.root = element('article', [heading, this.#body], { class: 'turn' });
  }

  /** Sends the question and shows the outcome. It never rejects. */
  async ask(signal: AbortSignal): Promise<void> {
    const { t, visitor } = this;
    let taskId: string | undefined;
    const onEvent = (event: TaskEvent) => {
      taskId = event.taskId;
      this.#showProgress(progressOf(event, t));
    };
    const onRenewal = () => this.root.prepend(element('p', [t.renewed], { class: 'aside' }));
    this.#showProgress(t.searching);
    this.root.scrollIntoView();
    try {
      const options = { idempotencyKey: this.#idempotencyKey, onEvent, signal };
      const answer = await visitor.ask(this.question, options, onRenewal);
      this.#idempotencyKey = randomKey();
      this.showAnswer(answer);
      const { report } = answer;
      const spoken = report?.answer ? `${t.answer} ${report.answer}` : t.noAnswer;
      if (report) this.listener.announce(spoken.slice(0, SPOKEN_LENGTH));
    } catch (error) {
      if (signal.aborted && taskId) visitor.cancel(taskId).catch(() => undefined);
      const isLost = (error as { transient?: boolean } | null)?.transient && !signal.aborted;
      if (!isLost) this.#idempotencyKey = randomKey();
      this.#showFailure(
        signal.aborted ? { text: t.stopped, mayRetry: true } : describeAskFailure(error, t),
      );
    }
    this.root.scrollIntoView();
  }

  showAnswer({ task, report }: Answer): void {
    const { t } = this;
    if (!report) {
      const isWithdrawn = task.result?.availability === 'withdrawn';
      this.#showFailure({ text: isWithdrawn ? t.withdrawn : t.failed, mayRetry: true });
      return;
    }
    const feedback = feedbackView(task, this.visitor, t);
    this.#body.replaceChildren(...reportView(report, t), feedback);
  }

  #showProgress(text: string): void {
    if (this.#body.textContent === text) return;
    this.#body.replaceChildren(element('p', [text], { class: 'progress' }));
    this.listener.announce(text);
  }

  #showFailure({ text, mayRetry }: { text: string; mayRetry: boolean }): void {
    const retry = element('button', [this.t.retry], { type: 'button', class: 'plain' });
    retry.addEventListener('click', () => this.listener.retry());
    const parts = [element('p', [text]), ...(mayRetry ? [retry] : [])];
    this.#body.replaceChildren(element('div', parts, { class: 'notice failure' }));
    this.listener.announce(text);
  }
}

function progressOf({ type, stage }: TaskEvent, t: Texts): string {
  if (type === 'task.requeued') return t.waiting;
  if (stage === 'planning') return t.writing;
  const isChecking = ['validating-citations', 'writing-artifact', 'done'].includes(stage);
  return isChecking ? t.checking : t.searching;
}
