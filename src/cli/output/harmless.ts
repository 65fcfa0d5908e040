/** Control characters but tab and newline, and the marks that reorder the text around them. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Users' text must not move the cursor, retitle the window or hide other text. */
export function harmless(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNSAFE, '\ufffd');
}

export function oneLine(text: string): string {
  return harmless(text).replace(/\s+/g, ' ').trim();
}

export function shortened(text: string, most: number): string {
  const characters = [...oneLine(text)];
  return characters.length > most
    ? `${characters.slice(0, most - 1).join('')}…`
    : characters.join('');
}

/** The same value to a JSON parser, with nothing left for a terminal to act on. */
export function harmlessJson(value: unknown, indent = 2): string {
  const escape = (unsafe: string) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value ?? null, null, indent).replace(UNSAFE, escape);
}
