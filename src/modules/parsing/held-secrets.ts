import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { decodeXML } from 'entities';
import { findSecrets } from '../../common/secrets/find-secrets.js';
import type { ParsedDocument } from './document-model.js';
import { formatOf } from './formats.js';
import { PARSING_LIMITS } from './limits.js';
import { Archive } from './office/archive.js';
import type { DocumentSource } from './parse-document.js';
import { objectsOf } from './pdf/inflation.js';

/** An XML attribute of 8 characters or more. No secret is shorter, and most attributes are. */
const ATTRIBUTE = /\s([\w:.-]{1,80})\s?=\s?("[^"<]{8,}"|'[^'<]{8,}')/g;
/** A variable or a property, whose name may be all that marks its value as a password. */
const NAMED_VALUE =
  /\s(?:\w+:)?name="([^"<]{1,80})"(?:\s+(?:\w+:)?val(?:ue)?="([^"<]+)"|><[\w:]+>([^<]+))/g;

/**
 * Whether the file holds a secret, even outside its visible text: in a comment, a script, a link's
 * target, a hidden sheet or a tracked change. A file that is too large to search is assumed to hold
 * one.
 */
export async function holdsSecret(source: DocumentSource, document: ParsedDocument) {
  if (document.masked) return true;
  const text = await wholeTextOf(source).catch(() => undefined);
  if (text === undefined || text.length > PARSING_LIMITS.textLength) return true;
  return text !== document.text && (await findSecrets(text)).length > 0;
}

async function wholeTextOf({ bytes, documentId, mediaType }: DocumentSource): Promise<string> {
  if (formatOf(documentId, mediaType) === 'pdf') return objectsOf(bytes);
  if (Buffer.from(bytes.subarray(0, 4)).toString('hex') === '504b0304') return officeTextOf(bytes);
  if (!getBOMEncoding(bytes) && bytes.includes(0)) return readableRunsOf(bytes);
  // Secrets are ASCII, which reads the same in nearly every encoding.
  const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes);
  return formatOf(documentId, mediaType) === 'notebook'
    ? text.replace(/\\n/g, '\n').replace(/\\"/g, '"')
    : text;
}

/** All text of an Office file. Tags are removed, since a word may be split over runs. */
async function officeTextOf(bytes: Uint8Array): Promise<string> {
  const texts = [];
  for await (const xml of (await Archive.open(bytes)).parts()) {
    const text = xml
      .replace(/<\/(?:\w+:)?(?:p|si|c)>|<!--|-->|<!\[CDATA\[|\]\]>/g, '\n')
      .replace(/<[^<>]*>/g, '');
    texts.push(text, settingsIn(xml));
  }
  return decodeXML(texts.join('\n'));
}

/** What the tags themselves hold, such as a connection string, as lines of `name=value`. */
function settingsIn(xml: string): string {
  const lines = new Set<string>();
  for (const [, name, quoted] of xml.matchAll(ATTRIBUTE)) lines.add(`${name}=${quoted}`);
  for (const [, name, value, content] of xml.matchAll(NAMED_VALUE))
    lines.add(`${name}="${value ?? content}"`);
  return [...lines].join('\n');
}

/** The printable strings of a binary file, such as a picture's metadata. */
function readableRunsOf(bytes: Uint8Array): string {
  return (
    Buffer.from(bytes)
      .toString('latin1')
      .match(/[ -~]{16,}/g)
      ?.join('\n') ?? ''
  );
}
