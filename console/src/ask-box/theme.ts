const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/** Where Material for MkDocs, Docusaurus, Sphinx themes and Bootstrap keep a reader's choice. */
const THEME_SWITCH_SELECTOR =
  ':is(html, body):is([data-md-color-scheme], [data-theme], [data-bs-theme])';

/** A page with light text is dark. One that has no theme switch follows the system. */
export function isDarkPage(probe: HTMLElement): boolean {
  const { color, colorScheme } = getComputedStyle(document.body);
  // Mixing gives sRGB from 0 to 1, whichever colour space the page uses.
  probe.style.color = `color-mix(in srgb, ${color}, ${color})`;
  const channels = getComputedStyle(probe).color.match(/[\d.]+(e-\d+)?/g) ?? [];
  const [red = 0, green = 0, blue = 0] = channels.map(Number);
  probe.style.removeProperty('color');
  if (0.2 * red + 0.7 * green + 0.1 * blue > 0.55) return true;
  return (
    prefersDark.matches &&
    colorScheme === 'normal' &&
    !document.querySelector(THEME_SWITCH_SELECTOR)
  );
}

export function watchPageTheme(onChange: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(onChange);
  for (const root of [document.documentElement, document.body])
    observer.observe(root, { attributes: true });
  signal.addEventListener('abort', () => observer.disconnect());
  prefersDark.addEventListener('change', onChange, { signal });
}
