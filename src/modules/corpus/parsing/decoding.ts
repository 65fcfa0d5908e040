import { isAscii, isUtf8 } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { checkTextLength, UnreadableDocument } from './unreadable-document.js';

const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };
const ADVICE = 'Name its encoding with --encoding (such as --encoding gbk), or save it as UTF-8.';

/** The stored form of a text file: NFC, no BOM, LF line ends. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  const text = decode(bytes, evidentEncoding(bytes) ?? encoding);
  if (text.includes('\0')) {
    const reason = `holds NUL bytes, so it is binary or UTF-16 with no byte order mark. ${ADVICE}`;
    throw new UnreadableDocument('INVALID_ENCODING', reason);
  }
  checkTextLength(text.length);
  return text
    .replace(/^\ufeff+/, '')
    .replace(/\r\n?/g, '\n')
    .normalize('NFC');
}

/** One `--encoding` covers a whole folder, and must not garble the Unicode files in it. */
function evidentEncoding(bytes: Uint8Array): string | undefined {
  const head = Buffer.from(bytes.subarray(0, 3)).toString('hex');
  const marked = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => head.startsWith(mark));
  return marked?.[1] ?? (isUtf8(bytes) && !isAscii(bytes) ? 'utf-8' : undefined);
}

function decode(bytes: Uint8Array, encoding: string): string {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Unless it streams, Node 20 reads windows-1252 as Latin-1 and loses quotes and dashes.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch (error) {
    const fault =
      (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_NOT_SUPPORTED'
        ? `is said to be in ${JSON.stringify(encoding)}, which is not a known encoding`
        : `is not valid ${encoding.toUpperCase()}`;
    throw new UnreadableDocument('INVALID_ENCODING', `${fault}. ${ADVICE}`);
  }
}
