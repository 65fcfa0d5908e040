import { escapeUTF8 } from 'entities';
import { harmless } from './harmless.js';

/** XML 1.0 cannot hold control characters or noncharacters, even as references. */
export function escapeXml(text: string): string {
  return escapeUTF8(harmless(text.toWellFormed()).replace(/[\ufffe\uffff]/g, '\ufffd'));
}
