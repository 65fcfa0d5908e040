/** Control characters but tab and newline, and the marks that reorder the text around them. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/**
 * Replaces the characters with which untrusted text could move the cursor, retitle the window or
 * hide other text.
 */
export function sanitise(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNSAFE, '\ufffd');
}

export function oneLine(text: string): string {
  return sanitise(text).replace(/\s+/g, ' ').trim();
}

export function truncate(text: string, maxLength: number): string {
  const characters = [...oneLine(text)];
  return characters.length > maxLength
    ? `${characters.slice(0, maxLength - 1).join('')}…`
    : characters.join('');
}

/** Serialises a value as JSON, with every character that a terminal would act on escaped. */
export function sanitisedJson(value: unknown, indent = 2): string {
  const escape = (unsafe: string) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value ?? null, null, indent).replace(UNSAFE, escape);
}
