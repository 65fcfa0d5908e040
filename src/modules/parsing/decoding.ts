import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { checkTextLength, UnreadableDocument } from './unreadable-document.js';

/** The stored form of a text file: NFC, no BOM, LF line ends. A BOM overrides `encoding`. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  const text = decode(bytes, getBOMEncoding(bytes) ?? encoding);
  if (text.includes('\0')) {
    throw encodingError('holds NUL bytes, so it is binary or UTF-16 with no byte order mark');
  }
  checkTextLength(text.length);
  return text
    .replace(/^\ufeff+/, '')
    .replace(/\r\n?/g, '\n')
    .normalize('NFC');
}

function decode(bytes: Uint8Array, encoding: string): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw normalizeEncoding(encoding)
      ? encodingError(`is not valid ${encoding.toUpperCase()}`)
      : encodingError(
          `is said to be in ${JSON.stringify(encoding)}, which is not a known encoding`,
        );
  }
}

function encodingError(fault: string): UnreadableDocument {
  const advice = 'Save it as UTF-8, or name its encoding (such as --encoding gbk).';
  return new UnreadableDocument('INVALID_ENCODING', `${fault}. ${advice}`);
}
