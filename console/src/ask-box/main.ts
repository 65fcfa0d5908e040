// GET /widget.js. The script tag alone adds the box; a page may also place <footnote-ask> itself.
import { AskBox, defaults } from './ask-box';

const TAG = 'footnote-ask';

// A module has no currentScript.
const script =
  document.currentScript ?? document.querySelector('script[data-widget][src*="widget.js"]');

function mount(): void {
  if (defaults.widget && !document.querySelector(TAG))
    document.body.append(document.createElement(TAG));
}

if (script instanceof HTMLScriptElement) {
  // The query is for site generators that take only the address of a script.
  const query = Object.fromEntries(new URL(script.src).searchParams);
  Object.assign(defaults, query, { service: new URL('.', script.src).href }, script.dataset);
}
// Some sites run their scripts again on each navigation.
if (!customElements.get(TAG)) customElements.define(TAG, AskBox);
if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', mount);
else mount();
