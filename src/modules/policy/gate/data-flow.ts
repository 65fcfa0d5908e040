import type { HttpTool } from '../bundle/http-tool.js';

/** What a run has seen. Only the question is the asker's: anyone may have written the rest. */
export interface Exposure {
  question: string;
  /** Passages, notes and the outputs of tools. */
  untrustedTexts: readonly string[];
  /** Whether any of them comes from a document with an access list. */
  restricted: boolean;
}

const fold = (text: string) => text.normalize('NFKC').toLowerCase();

/** Whole words only, where a script has them: `12` is not in `123`. */
function mentions(text: string, phrase: string): boolean {
  const escaped = fold(phrase).replace(/[^\p{L}\p{N}]/gu, (sign) => {
    return `\\u{${sign.codePointAt(0)?.toString(16) ?? ''}}`;
  });
  return new RegExp(`(?<![a-z\\d])${escaped}(?![a-z\\d])`, 'u').test(fold(text));
}

/** True if something that the run read names the tool, and the asker did not. */
export function isPromptedByDocument(toolName: string, exposure: Exposure): boolean {
  const spellings = [toolName, toolName.replaceAll('.', '_')];
  const names = (text: string) => spellings.some((spelling) => mentions(text, spelling));
  return !names(exposure.question) && exposure.untrustedTexts.some(names);
}

/** The inputs that hold something which neither the asker nor the tool's schema supplied. */
export function inputsNotFromAsker(tool: HttpTool, input: object, question: string): string[] {
  const offered = new Set(vocabularyOf(tool.inputSchema));
  const isTrusted = (word: string) => offered.has(word) || mentions(question, word);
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
