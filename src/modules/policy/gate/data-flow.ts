import type { HttpTool } from '../bundle/http-tool.js';

/**
 * The text that a run has seen. Only the question comes from the asker, and anyone may have written
 * the rest.
 */
export interface Exposure {
  question: string;
  /** Passages, notes and the outputs of tools. */
  untrustedTexts: readonly string[];
  /** Whether any of them comes from a document with an access list. */
  restricted: boolean;
}

const normalise = (text: string) => text.normalize('NFKC').toLowerCase();

/**
 * Whether `text` contains `phrase`, as whole words in scripts that have them: `12` is not in `123`.
 */
function mentions(text: string, phrase: string): boolean {
  const escaped = normalise(phrase).replace(/[^\p{L}\p{N}]/gu, (character) => {
    return `\\u{${character.codePointAt(0)?.toString(16) ?? ''}}`;
  });
  return new RegExp(`(?<![a-z\\d])${escaped}(?![a-z\\d])`, 'u').test(normalise(text));
}

/** True if something that the run read names the tool, and the asker did not. */
export function isPromptedByDocument(toolName: string, exposure: Exposure): boolean {
  const spellings = [toolName, toolName.replaceAll('.', '_')];
  const namesTool = (text: string) => spellings.some((spelling) => mentions(text, spelling));
  return !namesTool(exposure.question) && exposure.untrustedTexts.some(namesTool);
}

/** The inputs that hold something which neither the asker nor the tool's schema supplied. */
export function inputsNotFromAsker(tool: HttpTool, input: object, question: string): string[] {
  const schemaWords = new Set(vocabularyOf(tool.inputSchema));
  const isTrusted = (word: string) => schemaWords.has(word) || mentions(question, word);
  return Object.entries(input)
    .filter(([name]) => !tool.untrustedInputs.includes(name))
    .filter(([name, value]) => ![name, ...wordsOf(value)].every(isTrusted))
    .map(([name]) => name);
}

/** Keys count as well as values, since either can carry text out. */
function wordsOf(value: unknown): string[] {
  if (typeof value === 'string' || typeof value === 'number') return [String(value)];
  if (typeof value !== 'object' || value === null) return [];
  return (Array.isArray(value) ? value : Object.entries(value)).flatMap(wordsOf);
}

/** The property names and the fixed choices that a schema spells out. */
function vocabularyOf(schema: unknown): string[] {
  if (typeof schema !== 'object' || schema === null) return [];
  return Object.entries(schema).flatMap(([keyword, value]: [string, unknown]) => {
    if (keyword === 'enum' || keyword === 'const') return wordsOf(value);
    const names = keyword === 'properties' ? Object.keys(value ?? {}) : [];
    return [...names, ...vocabularyOf(value)];
  });
}
