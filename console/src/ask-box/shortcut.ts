const ON_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

/**
 * Ctrl or ⌘ with a letter, or undefined for a non-letter. The default avoids K, which sites use for
 * search.
 */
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
      // On a layout with no Latin letters, the key's physical position is matched.
      return /^[a-z]$/i.test(event.key)
        ? event.key.toUpperCase() === key
        : event.code === `Key${key}`;
    },
  };
}
