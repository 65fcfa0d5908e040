import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { portableScript } from './restore-script.js';

const SETTING = 'SET transaction_timeout = 0;\n';
const header = (lines: string) => `BEGIN;\n\n${lines}\n`;
const ROWS = `COPY samples FROM stdin;\n${'数据\n'.repeat(1000)}${SETTING}\\.\nCOMMIT;\n`;

function filtered(script: string, chunkBytes: number): Promise<string> {
  const bytes = Buffer.from(script);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkBytes) }, (_, index) =>
    bytes.subarray(index * chunkBytes, (index + 1) * chunkBytes),
  );
  return text(portableScript(Readable.from(chunks)));
}

it.each([7, 65_536])(
  'drops the setting that servers before 17 lack, and no row that reads like it, in chunks of %i',
  async (size) => {
    const script = header(`SET statement_timeout = 0;\n${SETTING}`) + ROWS;
    expect(await filtered(script, size)).toBe(header('SET LOCAL statement_timeout = 0;\n') + ROWS);
  },
);
