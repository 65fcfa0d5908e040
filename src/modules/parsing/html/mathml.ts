import { type Element, isTag } from 'domhandler';
import { findOne, textContent } from 'domutils';
import {
  EQUATION,
  type FormulaPart,
  fraction,
  parenthesised,
  joinFormulaParts,
  withScripts,
} from '../formulas.js';

const TOKEN = /^m(?:[inos]|text)$/;
const WRAPPER = /^m(?:row|style|padded)$|^semantics$/;
const HIDDEN_ELEMENT = /^(?:annotation(?:-xml)?|mphantom|none)$/;
/** Invisible times, function application and their like. */
const INVISIBLE = /[\u2061-\u2064]/g;

const nameOf = ({ name }: Element) => name.slice(name.indexOf(':') + 1);

export function isMath(element: Element): boolean {
  return nameOf(element) === 'math';
}

/**
 * Writes MathML on one line, as in `2^16` or `(a+b)/2`. A formula too complex for that is given as
 * its TeX.
 */
export function mathText(math: Element): string {
  const line = math.children.some(isTag)
    ? sequence(math.children.filter(isTag))
    : textContent(math);
  if (!line.includes(EQUATION)) return line;
  const tex = findOne((inner) => inner.attribs.encoding === 'application/x-tex', math.children);
  return tex ? textContent(tex) : (math.attribs.alttext ?? EQUATION);
}

function sequence(elements: Element[]): string {
  return joinFormulaParts(elements.flatMap(unwrapped).map(partOf));
}

function unwrapped(element: Element): Element[] {
  if (!WRAPPER.test(nameOf(element))) return [element];
  return element.children.filter(isTag).flatMap(unwrapped);
}

function partOf(element: Element): FormulaPart {
  const name = nameOf(element);
  if (HIDDEN_ELEMENT.test(name)) return { kind: 'plain', text: '' };
  if (name === 'mspace') return { kind: 'plain', text: ' ' };
  if (TOKEN.test(name)) {
    const written = textContent(element).replace(INVISIBLE, '');
    const text = name === 'mtext' ? written : written.trim();
    return { kind: name === 'mi' && /^[a-z]{2}/i.test(text) ? 'scripted' : 'plain', text };
  }
  return { kind: name === 'mfrac' ? 'fraction' : 'scripted', text: builtText(element) };
}

function builtText(element: Element): string {
  const children = element.children.filter(isTag);
  if (nameOf(element) === 'msqrt') return `√${parenthesised(sequence(children))}`;
  const parts = children.map((child) => sequence([child]));
  const [first = '', second = '', third = ''] = parts;
  const { linethickness = '', open = '(', close = ')' } = element.attribs;
  switch (nameOf(element)) {
    case 'msup':
      return withScripts(first, '', second);
    case 'msub':
    case 'msubsup':
      return withScripts(first, second, third);
    case 'mfrac':
      return Number.parseFloat(linethickness) === 0 ? EQUATION : fraction(first, second);
    case 'mroot':
      return withScripts(first, '', fraction('1', second));
    case 'mfenced':
      return open + parts.join(',') + close;
    default:
      return EQUATION;
  }
}
