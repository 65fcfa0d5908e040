import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './programs.js';

/**
 * A shell block of the manual. These words may follow the language on its opening fence:
 *
 * - `stopped`: the text tells the reader to stop the service first.
 * - `exit=N`: the block ends with that status.
 * - `eventually`: the text says that the output takes a moment to appear.
 * - `not-run=REASON`: it cannot run in a test, for one of the reasons in `NOT_RUN`.
 */
export interface ShellBlock {
  script: string;
  /** For a `console` block, the output below its one command, where `…` stands for omitted text. */
  shown?: string;
  stopped: boolean;
  exitCode: number;
  eventually: boolean;
}

/** Why a block may be left out, and what it must hold to claim that. */
const NOT_RUN: Partial<Record<string, RegExp>> = {
  // No container engine runs in the tests.
  docker: /\bdocker /,
  // package.full-spec.ts runs this same line.
  install: /^npm install --global --install-links git\+file:\/\/\/path\/to\/footnote\n$/,
};

const KNOWN_MARK = /^(stopped|eventually|exit=\d+|not-run=\w+)$/;

/** The blocks of a page that a test can run, in order. A wrong mark is an error. */
export function shellBlocksIn(page: string): ShellBlock[] {
  const fences = readFileSync(join(ROOT, page), 'utf8').matchAll(/^```(\w*) ?(.*)\n([^]*?)^```$/gm);
  return [...fences].flatMap(([, language, info, body]) => {
    if (!['sh', 'bash', 'shell', 'console'].includes(language)) return [];
    const marks = info.split(' ').filter(Boolean);
    const unknown = marks.find((mark) => !KNOWN_MARK.test(mark));
    if (unknown) throw new Error(`${page} has a block with the unknown mark ${unknown}.`);
    const { 'not-run': reason, exit = 0 } = Object.fromEntries(marks.map((it) => it.split('=')));
    if (reason && NOT_RUN[reason]?.test(body)) return [];
    if (reason) throw new Error(`${page} cannot leave out this block for "${reason}":\n${body}`);
    const [, command, shown] = /^\$ (.*)\n([^]*)/.exec(body) ?? [];
    return {
      ...(language === 'console' ? { script: command, shown } : { script: body }),
      stopped: marks.includes('stopped'),
      exitCode: Number(exit),
      eventually: marks.includes('eventually'),
    };
  });
}

/** Whether a command printed what a page shows. The widths of columns may differ. */
export function matchesShown(output: string, shown: string): boolean {
  const squeezed = (text: string) => text.trim().replace(/ +/g, ' ').replace(/ $/gm, '');
  const literals = squeezed(shown)
    .split('…')
    .map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${literals.join('.*')}$`, 's').test(squeezed(output));
}
