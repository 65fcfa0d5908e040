import { useState } from 'preact/hooks';
import { COPIED_SHOWN_MS, copyText } from '../answer/copy-text';
import { t } from './texts';

export function CopyButton({ text, label = t.copy }: { text: string; label?: string }) {
  const [outcome, setOutcome] = useState<string>();
  async function copy() {
    setOutcome((await copyText(text)) ? t.copied : t.copyFailed);
    setTimeout(() => setOutcome(undefined), COPIED_SHOWN_MS);
  }
  return (
    <button type="button" class="quiet" aria-live="polite" onClick={() => void copy()}>
      {outcome ?? label}
    </button>
  );
}

/** A command or a tag to paste elsewhere. */
export function Snippet({ text }: { text: string }) {
  return (
    <div class="snippet">
      <code>{text}</code>
      <CopyButton text={text} />
    </div>
  );
}
