import { element } from '../answer/element';
import { iconButton } from './icons';
import type { Texts } from './texts';

const [MIN_LENGTH, MAX_LENGTH] = [2, 2000];

/** The field for a question, with the button that sends it or stops it. */
export class Composer {
  readonly form: HTMLElement;
  readonly #field: HTMLTextAreaElement;
  readonly #send: HTMLElement;
  readonly #stop: HTMLElement;
  #busy = false;

  constructor(
    private readonly t: Texts,
    private readonly onAsk: (question: string) => void,
    onStop: () => void,
  ) {
    const field = (this.#field = document.createElement('textarea'));
    Object.assign(field, { rows: 1, dir: 'auto', enterKeyHint: 'send', ariaLabel: t.question });
    field.autofocus = true;
    field.addEventListener('input', () => this.#fit());
    field.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
      event.preventDefault();
      this.#submit();
    });
    this.#send = iconButton('send', t.send, () => this.#submit());
    this.#stop = iconButton('stop', t.stop, onStop);
    this.form = element('div', [field, this.#send, this.#stop], { class: 'composer' });
    this.show({ busy: false, followsUp: false });
  }

  show({ busy, followsUp }: { busy: boolean; followsUp: boolean }): void {
    // A button that is hidden would take the focus with it.
    if (this.form.matches(':focus-within')) this.focus();
    this.#busy = busy;
    this.#send.hidden = busy;
    this.#stop.hidden = !busy;
    this.#field.placeholder = followsUp ? this.t.followUp : this.t.placeholder;
  }

  focus(): void {
    this.#field.focus();
  }

  #submit(): void {
    const question = this.#field.value.trim();
    if (this.#busy || !question) return;
    const { length } = Array.from(question);
    if (length < MIN_LENGTH || length > MAX_LENGTH) {
      this.#field.setCustomValidity(length < MIN_LENGTH ? this.t.tooShort : this.t.tooLong);
      this.#field.reportValidity();
      return;
    }
    this.#field.value = '';
    this.#fit();
    this.onAsk(question);
  }

  #fit(): void {
    const field = this.#field;
    field.setCustomValidity('');
    field.style.removeProperty('height');
    field.style.height = `${field.scrollHeight}px`;
  }
}

/** Safari ends a composition before it sends the Enter that confirms it, and marks that with 229. */
export function isComposing(event: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.isComposing || event.keyCode === 229;
}
