const WORD_JOINER = '\u2060';

/** The first character of one of our own tags, or of a control token of a common chat template. */
const CONTROL =
  /<(?=[|｜]|\/?(?:passage|note|(?:earlier-)?question|statement|s|think|tool_call|tool_response|(?:start|end)_of_turn|[be]os|SYS)[\s>])|\[(?=\/?(?:INST|SYSTEM_PROMPT|TOOL_CALLS|TOOL_RESULTS|AVAILABLE_TOOLS)\])/gi;

/**
 * Local servers tokenise `<|im_end|>` in a message as the real end of a turn. An invisible
 * character keeps that, and `</passage>`, ordinary text.
 */
export function escapeControlTokens(text: string): string {
  return text.replace(CONTROL, `$&${WORD_JOINER}`);
}

/** Undoes `escapeControlTokens` in what a model has copied. */
export function unescapeControlTokens(text: string): string {
  return text.replace(/(?<=[<[])\u2060/g, '');
}

export function wrapInTag(
  tag: string,
  text: string,
  attributes: Record<string, string> = {},
): string {
  const pairs = Object.entries(attributes)
    .filter(([, value]) => value !== '')
    .map(([name, value]) => ` ${name}=${escapeControlTokens(JSON.stringify(value))}`);
  return `<${tag}${pairs.join('')}>\n${escapeControlTokens(text)}\n</${tag}>`;
}
