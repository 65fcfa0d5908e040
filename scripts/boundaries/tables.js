import { moduleOf } from './layers.js';
import { TABLES_BY_OWNER } from './table-owners.js';
import { ts } from './typescript.js';

const OWNED = Object.entries(TABLES_BY_OWNER).flatMap(([owner, tables]) =>
  tables.map((table) => [table, owner]),
);
const OWNERS = new Map(OWNED);

/** Where a statement can name a table: after a keyword or a cast, or later in a list of tables. */
const KEYWORD = String.raw`\b(?:FROM|JOIN|INTO|UPDATE|USING|TRUNCATE|TABLE|ONLY|LOCK|COPY|ANALYZE|VACUUM)\s+`;
const NAME = String.raw`(?:public\.)?"?(\w+)\b(?!\.)`;
const AFTER_KEYWORD = new RegExp(String.raw`(?<=${KEYWORD}|::|regclass\(')${NAME}`, 'g');
const AFTER_COMMA = new RegExp(String.raw`(?<=,\s*)${NAME}`, 'g');
const CLAUSE =
  /\b(FROM|USING|TRUNCATE|TABLE|SELECT|WHERE|SET|BY|RETURNING|VALUES|WITH(?! ORDINALITY))\b/g;
const CALL = /\b(\w+)\(/g;
const COMMON_TABLE = /\b(\w+) AS (?:(?:NOT )?MATERIALIZED )?\(/g;

/** These take the name of a table as their first argument. */
const TAKES_TABLE = /^(Entity|ViewEntity|insertInto|rowsLike|raw|from|into|getRepository)$/;

/** Whether `before` ends inside a list of tables, and not of columns or arguments. */
function endsInTableList(before) {
  let open = before;
  while (/\([^()]*\)/.test(open)) open = open.replace(/\([^()]*\)/g, '');
  const clause = open.split('(').at(-1).match(CLAUSE)?.at(-1);
  return ['FROM', 'USING', 'TRUNCATE', 'TABLE'].includes(clause);
}

function namesInSql(text) {
  const listed = [...text.matchAll(AFTER_COMMA)].filter(
    ({ 1: name, index }) => OWNERS.has(name) && endsInTableList(text.slice(0, index)),
  );
  const local = [...text.matchAll(COMMON_TABLE)].map(([, name]) => name);
  const called = [...text.matchAll(CALL)].filter(([, name]) => name.includes('_'));
  return [...text.matchAll(AFTER_KEYWORD), ...listed, ...called]
    .map(([, name]) => name)
    .filter((name) => !local.includes(name));
}

function namesIn(node) {
  if (ts.isTemplateExpression(node)) {
    const parts = [node.head, ...node.templateSpans.map(({ literal }) => literal)];
    return namesInSql(parts.map(({ text }) => text).join('?'));
  }
  if (ts.isStringLiteralLike(node)) return namesInSql(node.text);
  // A fragment may begin with its table, to follow a FROM elsewhere.
  if (ts.isTaggedTemplateExpression(node) && node.tag.text === 'sql')
    return /^\s*(\w+)(\s|$)/.exec((node.template.head ?? node.template).text)?.slice(1, 2) ?? [];
  if (!ts.isCallExpression(node)) return [];
  const callee = ts.isPropertyAccessExpression(node.expression)
    ? node.expression.name
    : node.expression;
  const [first] = node.arguments;
  const namesTable = TAKES_TABLE.test(callee.text ?? '') && first && ts.isStringLiteralLike(first);
  return namesTable ? [first.text.split(' ')[0]] : [];
}

/** The tables of other modules that a file names. It knows SQL by its keywords in capitals. */
export function tableFaults(file, source) {
  const owner = moduleOf(file) ?? file.split('/')[0];
  const names = new Set();
  const visit = (node) => {
    for (const name of namesIn(node)) names.add(name);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, source, ts.ScriptTarget.Latest));
  return [...names]
    .filter((name) => OWNERS.has(name) && OWNERS.get(name) !== owner)
    .map((name) => `${name} belongs to ${OWNERS.get(name)}, so use what that module exports`);
}

const SCHEMA_CHANGE =
  /\b(CREATE|DROP|ALTER) (?:OR REPLACE |UNLOGGED |MATERIALIZED )?(?:TABLE|VIEW|FUNCTION) (?:IF (?:NOT )?EXISTS )?(\w+(?:,\s*\w+)*)(?:\s+RENAME TO (\w+))?/g;

/** Where the list of owners and the migrations, given in order, disagree. */
export function ownerFaults(migrations) {
  const created = new Set();
  for (const source of migrations) {
    const [up] = source.split(/\bdown\(/);
    for (const [, verb, names, newName] of up.matchAll(SCHEMA_CHANGE)) {
      if (verb === 'CREATE') created.add(names);
      if (verb === 'DROP' || newName) for (const name of names.split(/,\s*/)) created.delete(name);
      if (newName) created.add(newName);
    }
  }
  return [...new Set([...created, ...OWNERS.keys()])].flatMap((name) => {
    const owners = OWNED.filter(([table]) => table === name).length;
    if (!created.has(name)) return [`no migration creates ${name}`];
    return owners === 1 ? [] : [`${name} needs one owner, and has ${owners}`];
  });
}
