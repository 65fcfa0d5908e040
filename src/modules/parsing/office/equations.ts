import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import {
  EQUATION,
  type FormulaPart,
  fraction,
  parenthesised,
  joinFormulaParts,
  withScripts,
} from '../formulas.js';
import { attributeOf, childAt, childrenOf, isOn, nameOf } from './xml.js';

const KINDS: Partial<Record<string, FormulaPart['kind']>> = {
  r: 'plain',
  d: 'plain',
  f: 'fraction',
  func: 'function',
};
const WRAPPER = /^(?:ins|moveTo|box|borderBox|e)$/;
const HIDDEN_ELEMENT = /^(?:del|moveFrom|proofErr|\w+(?:Pr|Start|End))$/;

/** An Office Math equation on one line: `2^32`, `(a+b)/2`, `√(n+1)`. */
export function linearised(equation: Element, isHidden: (run: Element) => boolean): string {
  function sequence(parent: Element | undefined): string {
    return joinFormulaParts(
      unwrapped(parent).map((part) => ({
        kind: KINDS[nameOf(part)] ?? 'scripted',
        text: textOf(part),
      })),
    );
  }

  function textOf(element: Element): string {
    const name = nameOf(element);
    const setting = (property: string) => childAt(element, `${name}Pr`, property);
    const part = (role: string) => sequence(childAt(element, role));
    switch (name) {
      case 'r':
        return isHidden(element)
          ? ''
          : textContent(unwrapped(element).filter((child) => nameOf(child) === 't'));
      case 'f':
        if (attributeOf(setting('type')) === 'noBar') return EQUATION;
        return fraction(part('num'), part('den'));
      case 'sSub':
      case 'sSup':
      case 'sSubSup':
        return withScripts(part('e'), part('sub'), part('sup'));
      case 'rad':
        return part('deg') && !isOn(setting('degHide')) ? EQUATION : `√${parenthesised(part('e'))}`;
      case 'func':
        return part('fName') + parenthesised(part('e'), /^\([^()]*\)$/);
      case 'd': {
        const mark = (property: string, usual: string) => attributeOf(setting(property)) ?? usual;
        const inner = childrenOf(element, 'e').map(sequence).join(mark('sepChr', '|'));
        return mark('begChr', '(') + inner + mark('endChr', ')');
      }
      default:
        return HIDDEN_ELEMENT.test(name) ? '' : EQUATION;
    }
  }

  const line = sequence(equation);
  return line.includes(EQUATION) ? EQUATION : line;
}

function unwrapped(parent: Element | undefined): Element[] {
  return childrenOf(parent).flatMap((child) =>
    WRAPPER.test(nameOf(child)) ? unwrapped(child) : child,
  );
}
