import { element } from '../answer/element';
import { icon } from './icons';
import { Panel } from './panel';
import { shortcutFor } from './shortcut';
import { textsFor } from './texts';
import { isDarkPage, watchPageTheme } from './theme';
import { Visitor } from './visitor';

/** ask-box.css, which the build puts in. */
declare const STYLES: string;

type Option = 'service' | 'widget' | 'lang' | 'theme' | 'label' | 'shortcut' | 'launcher';

/**
 * Options from the script's query and `data-` attributes. An element's attributes override them.
 */
export const defaults: Partial<Record<Option, string>> = {};

/** `<footnote-ask>`: a button and a shortcut that open the panel. */
export class AskBox extends HTMLElement {
  #frame = element('div', [], { class: 'frame' });
  #panel?: Panel;
  #onShortcut?: (event: KeyboardEvent) => void;
  #connection?: AbortController;

  /** Opens the box, and asks `question` if there is one. */
  open(question?: string): void {
    this.#followTheme();
    this.#panel?.open(question);
  }

  close(): void {
    this.#panel?.close();
  }

  connectedCallback(): void {
    if (!this.shadowRoot) this.#build();
    const { signal } = (this.#connection = new AbortController());
    addEventListener('keydown', (event) => this.#onShortcut?.(event), { capture: true, signal });
    watchPageTheme(() => this.#followTheme(), signal);
    this.#followTheme();
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
    this.close();
  }

  #option(name: Option): string | undefined {
    return this.getAttribute(name) ?? defaults[name];
  }

  #build(): void {
    const t = textsFor(this.#option('lang') ?? this.closest('[lang]')?.getAttribute('lang'));
    const label = this.#option('label') ?? t.title;
    const visitor = new Visitor(this.#option('service') ?? '', this.#option('widget') ?? '');
    const panel = (this.#panel = new Panel(visitor, label, t));
    const shortcut = shortcutFor(this.#option('shortcut'));
    this.#onShortcut = (event) => {
      if (!shortcut?.matches(event)) return;
      event.preventDefault();
      event.stopPropagation();
      if (panel.dialog.open) this.close();
      else this.open();
    };

    const hint = shortcut ? [element('kbd', [shortcut.label], { 'aria-hidden': 'true' })] : [];
    const launcher = element('button', [icon('ask'), label, ...hint], {
      type: 'button',
      class: 'launcher',
      'data-place': this.#option('launcher'),
      'aria-haspopup': 'dialog',
      'aria-keyshortcuts': shortcut?.aria,
    });
    launcher.addEventListener('click', () => this.open());

    // A constructed sheet is not an inline style, so a strict content security policy allows it.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    this.#frame.lang = t.tag;
    this.#frame.append(launcher, panel.dialog);
    root.append(this.#frame);
  }

  #followTheme(): void {
    const theme = this.#option('theme');
    const isDark = theme === 'dark' || (theme !== 'light' && isDarkPage(this.#frame));
    this.#frame.classList.toggle('dark', isDark);
  }
}
