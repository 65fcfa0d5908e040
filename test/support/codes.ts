import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { Problem } from '../../src/common/problem.js';
import { ROOT } from './programs.js';

const CODE = /^([A-Z]+(_[A-Z]+)+|[A-Z]{7,})$/;
/** Variables, and words of Node, Postgres, Redis and libraries, that look like codes. */
const NOT_A_CODE =
  /^(FOOTNOTE|NODE|ERR|HPE|LC|PG)_|_URL$|^(SIG[A-Z]+|E[A-Z]+|AUTOCOMMIT|READONLY|BAD_REQUEST)$/;
const NOT_SHIPPED = /\.(spec|settings|generated)\.ts$/;

/** Every code that the source names: of refusals, failed tasks, handoffs, gates and deliveries. */
export function shippedCodes(): string[] {
  const files = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' });
  const codes = files
    .filter((file) => file.endsWith('.ts') && !NOT_SHIPPED.test(file))
    .flatMap((file) => codesIn(readFileSync(join(ROOT, 'src', file), 'utf8')));
  return [...new Set(codes)].sort();
}

/** A refusal's code is given twice: alone, and as `CODE with status N`. */
export function codesIn(source: string): string[] {
  const codes = [];
  const visit = (node: ts.Node) => {
    const isKey = node.parent && ts.isPropertyAssignment(node.parent) && node.parent.name === node;
    // A key of one word is the heading of a table's column.
    const isWord = isKey ? node.text?.includes('_') : ts.isStringLiteral(node);
    if (isWord && CODE.test(node.text) && !NOT_A_CODE.test(node.text)) {
      const status = statusBeside(node.parent);
      codes.push(node.text, ...(status >= 400 ? [`${node.text} with status ${status}`] : []));
    }
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile('source.ts', source, ts.ScriptTarget.Latest, true));
  return codes;
}

/** Reads `new Problem(404, CODE)`, `Problem.notFound(CODE)`, `CODE: 404` and `404: [CODE]`. */
function statusBeside(holder: ts.Node): number {
  const callee = ts.isCallOrNewExpression(holder) ? holder.expression.getText() : '';
  if (callee === 'Problem') return Number(holder.arguments[0].getText());
  if (callee.startsWith('Problem.')) return Problem[callee.slice('Problem.'.length)]().status;
  if (ts.isPropertyAssignment(holder)) return Number(holder.initializer.getText());
  return ts.isArrayLiteralExpression(holder) ? Number(holder.parent.name?.getText()) : NaN;
}
