import { element } from '../answer/element';
import { Composer, isComposing } from './composer';
import { describeAskFailure } from './failures';
import { icon, iconButton } from './icons';
import type { Texts } from './texts';
import { Turn } from './turn';
import type { Visitor } from './visitor';

/** The dialog: a conversation over the field to ask in. */
export class Panel {
  readonly dialog = document.createElement('dialog');
  readonly #conversation = element('section', [], { class: 'conversation', tabindex: '0' });
  readonly #turns = element('div', []);
  readonly #note = element('p', []);
  readonly #status = element('p', [], { class: 'spoken', role: 'status' });
  readonly #composer: Composer;
  readonly #restart: HTMLElement;
  #asking?: AbortController;
  #resumed?: Promise<void>;

  constructor(
    private readonly visitor: Visitor,
    title: string,
    private readonly t: Texts,
  ) {
    const { dialog } = this;
    this.#composer = new Composer(
      t,
      (question) => void this.#ask(question),
      () => this.#asking?.abort(),
    );
    this.#restart = iconButton('restart', t.restart, () => this.#startOver());
    this.#restart.append(element('span', [t.restart]));
    const close = iconButton('close', t.close, () => this.close());
    const welcome = element('div', [element('strong', [t.welcome]), element('p', [t.intro])], {
      class: 'welcome',
    });
    this.#conversation.ariaLabel = t.conversation;
    this.#conversation.append(this.#turns, welcome);
    dialog.ariaLabel = title;
    dialog.append(
      element('div', [icon('ask'), element('h2', [title]), this.#restart, close], { class: 'top' }),
      this.#conversation,
      element('div', [this.#composer.form], { class: 'bottom' }),
      element('div', [this.#note, element('p', ['Footnote'], { lang: 'en' })], { class: 'foot' }),
      this.#status,
    );
    this.#keepKeysFromPage();
    // Only an event on the backdrop targets the dialog itself. A `click` listener would also close
    // the dialog when a selection is dragged out of it.
    dialog.addEventListener('mousedown', (event) => {
      if (event.target === dialog) this.close();
    });
    this.#update();
  }

  open(question?: string): void {
    if (!this.dialog.open) this.dialog.showModal();
    this.#resumed ??= this.#resume();
    if (question?.trim()) void this.#ask(question.trim());
  }

  close(): void {
    this.dialog.close();
  }

  /**
   * The shadow root hides the text field from a site's shortcuts, which would otherwise fire as one
   * types.
   */
  #keepKeysFromPage(): void {
    for (const type of ['keydown', 'keypress', 'keyup'] as const) {
      this.dialog.addEventListener(type, (event) => {
        event.stopPropagation();
        if (event.key === 'Escape' && isComposing(event)) event.preventDefault();
      });
    }
  }

  /** Restores the conversation. No request is sent until the box is first opened. */
  async #resume(): Promise<void> {
    try {
      for (const answer of await this.visitor.earlierAnswers())
        this.#addTurn(answer.task.question).showAnswer(answer);
      const { retentionDays } = await this.visitor.session();
      this.#note.textContent = this.t.kept(Math.ceil(retentionDays));
    } catch (error) {
      this.#note.textContent = this.#status.textContent = describeAskFailure(error, this.t).text;
      // The next opening tries again.
      this.#resumed = undefined;
    }
    this.#update();
    this.#turns.lastElementChild?.scrollIntoView();
  }

  async #ask(question: string, retried?: Turn): Promise<void> {
    if (this.#asking) return;
    const { signal } = (this.#asking = new AbortController());
    await this.#resumed;
    // A conversation that could not be shown is not followed up.
    await (this.#resumed ??= this.visitor.startOver().catch(() => undefined));
    const turn = retried ?? this.#addTurn(question);
    // A retry follows up the newest answer, so it belongs after it.
    this.#turns.append(turn.root);
    // A phone's keyboard would cover the answer.
    if (matchMedia('(pointer: coarse)').matches) this.#conversation.focus();
    else if (retried) this.#composer.focus();
    this.#update();
    await turn.ask(signal);
    this.#asking = undefined;
    this.#update();
  }

  #addTurn(question: string): Turn {
    const turn: Turn = new Turn(question, this.visitor, this.t, {
      announce: (text) => (this.#status.textContent = text),
      retry: () => void this.#ask(question, turn),
    });
    this.#turns.append(turn.root);
    return turn;
  }

  #startOver(): void {
    this.#asking?.abort();
    this.#turns.replaceChildren();
    this.visitor.startOver().catch(() => undefined);
    this.#composer.focus();
    this.#update();
  }

  #update(): void {
    const followsUp = this.#turns.hasChildNodes();
    this.#restart.hidden = !followsUp;
    this.#composer.show({ busy: this.#asking !== undefined, followsUp });
  }
}
