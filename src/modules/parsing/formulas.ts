/**
 * Replaces an equation that cannot be written on one line, so that no part of it is read as the
 * whole.
 */
export const EQUATION = '[equation]';

const OPERAND = /^(?:[-−]?\d+(?:\.\d+)?|\p{L}|\([^()]*\))$/u;
const NAME = /^(?:[\p{L}\d.]*|\([^()]*\))$/u;
const ENDS_TERM = /^(?:$|[\s=<>≤≥≈≠+−,;)-])/;

/** A piece of an equation that is written on one line. */
export interface FormulaPart {
  text: string;
  kind: 'plain' | 'fraction' | 'function' | 'scripted';
}

/** Puts text in brackets, unless it is a single operand. */
export function parenthesised(text: string, bare = OPERAND): string {
  return !text || bare.test(text) ? text : `(${text})`;
}

export function fraction(numerator: string, denominator: string): string {
  return [parenthesised(numerator), parenthesised(denominator)].filter(Boolean).join('/');
}

export function withScripts(base: string, below: string, above: string): string {
  return (
    parenthesised(base, NAME) +
    (below && `_${parenthesised(below, NAME)}`) +
    (above && `^${parenthesised(above)}`)
  );
}

export function joinFormulaParts(all: FormulaPart[]): string {
  const parts = all.filter(({ text }) => text);
  const texts = parts.map(({ kind, text }, index) => {
    const [before, after] = [parts[index - 1], parts[index + 1]];
    const binds = /[/÷]\s*$/.test(before?.text ?? '') || !ENDS_TERM.test(after?.text ?? '');
    const own = kind === 'fraction' && binds ? `(${text})` : text;
    // Side by side, 1 and 1/2 would read as 11/2, and 2^3 and 4 as 2^34.
    const apart = kind === 'fraction' || kind === 'function' || before?.kind !== 'plain';
    const touch = /[\p{L}\d]$/u.test(before?.text ?? '') && /^[\p{L}\d]/u.test(own);
    return apart && touch ? ` ${own}` : own;
  });
  return texts.join('');
}
