const ON_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** A letter with Ctrl or ⌘. K is left to the site's search. Anything but a letter gives none. */
export function shortcutFor(letter = 'i') {
  if (!/^[a-z]$/i.test(letter)) return undefined;
  const key = letter.toUpperCase();
  return {
    label: ON_APPLE ? `⌘${key}` : `Ctrl ${key}`,
    aria: `${ON_APPLE ? 'Meta' : 'Control'}+${key}`,
    matches(event: KeyboardEvent): boolean {
      const [target] = event.composedPath();
      // In a rich text editor, these keys format text.
      if (target instanceof HTMLElement && target.isContentEditable) return false;
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return false;
      // On a layout with no Latin letters, the key's place stands for it.
      return /^[a-z]$/i.test(event.key)
        ? event.key.toUpperCase() === key
        : event.code === `Key${key}`;
    },
  };
}
