import type { parse } from '@babel/parser';
import { COMPUTED, isRecord } from './settings.js';

export type Program = ReturnType<typeof parse>['program'];
type Statement = Program['body'][number];
type Expression = Extract<Statement, { type: 'ExpressionStatement' }>['expression'];
type Member = Extract<Expression, { type: 'ObjectExpression' }>['properties'][number];
type Property = Extract<Member, { type: 'ObjectProperty' }>;
type Node =
  | Statement
  | Member
  | Property['key' | 'value']
  | Extract<Expression, { type: 'CallExpression' }>['arguments'][number]
  | Extract<Expression, { type: 'CallExpression' }>['callee']
  | Extract<Statement, { type: 'ExportDefaultDeclaration' }>['declaration'];

/** The longest string or array that is evaluated, since each constant may double the one before. */
const MAX_LENGTH = 10_000;
const MAX_DEPTH = 200;
/** As in a build for production, with no other variable set. */
const GLOBALS: Record<string, unknown> = {
  process: { env: { NODE_ENV: 'production' } },
  undefined,
};
/** Such as `defineConfig` and `withMermaid`, which give back the configuration that they are given. */
const WRAPPER = /^(?:define|with)[A-Z]/;

/** Evaluates the constants of a script statically, as far as they follow from its literals. */
export class ScriptValues {
  private readonly definitions = new Map<string, () => unknown>();
  private readonly values = new Map<string, unknown>();
  private depth = 0;

  constructor(
    program: Program,
    private readonly modules: ReadonlyMap<string, ScriptValues> = new Map(),
  ) {
    for (const statement of program.body) this.declare(statement);
  }

  /** `default` is what the script exports. */
  named(name: string): unknown {
    const definition = this.definitions.get(name);
    if (!definition) return Object.hasOwn(GLOBALS, name) ? GLOBALS[name] : COMPUTED;
    if (!this.values.has(name)) {
      // The placeholder ends the recursion of a definition that refers to itself.
      this.values.set(name, COMPUTED);
      this.values.set(name, definition());
    }
    return this.values.get(name);
  }

  private declare(node: Node | null | undefined): void {
    const define = (name: string, value: Node) =>
      this.definitions.set(name, () => this.valueOf(value));
    if (node?.type === 'ExportNamedDeclaration') this.declare(node.declaration);
    else if (node?.type === 'ExportDefaultDeclaration') define('default', node.declaration);
    else if (node?.type === 'FunctionDeclaration' && node.id) define(node.id.name, node);
    else if (node?.type === 'VariableDeclaration') {
      for (const { id, init } of node.declarations)
        if (id.type === 'Identifier' && init) define(id.name, init);
    } else if (node?.type === 'ImportDeclaration') {
      const module = this.modules.get(node.source.value);
      for (const specifier of node.specifiers) {
        const name = specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported) : 'default';
        if (module) this.definitions.set(specifier.local.name, () => module.named(name));
      }
    } else if (
      node?.type === 'ExpressionStatement' &&
      node.expression.type === 'AssignmentExpression'
    ) {
      const { left, right } = node.expression;
      if (left.type === 'MemberExpression' && nameOf(left.property) === 'exports')
        define('default', right);
    }
  }

  private valueOf(node: Node | null | undefined): unknown {
    if (!node || this.depth === MAX_DEPTH) return COMPUTED;
    this.depth++;
    const value = this.evaluate(node);
    this.depth--;
    return (typeof value === 'string' || Array.isArray(value)) && value.length > MAX_LENGTH
      ? COMPUTED
      : value;
  }

  private evaluate(node: Node): unknown {
    switch (node.type) {
      case 'StringLiteral':
      case 'NumericLiteral':
      case 'BooleanLiteral':
        return node.value;
      case 'NullLiteral':
        return null;
      case 'Identifier':
        return this.named(node.name);
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSNonNullExpression':
        return this.valueOf(node.expression);
      case 'AwaitExpression':
        return this.valueOf(node.argument);
      case 'TemplateLiteral':
        return concatenated(
          node.quasis.flatMap(({ value, tail }, at) => [
            value.cooked,
            tail ? '' : this.valueOf(node.expressions[at] as Node),
          ]),
        );
      case 'ArrayExpression':
        return node.elements.flatMap((item) =>
          item?.type === 'SpreadElement' ? this.valueOf(item.argument) : [this.valueOf(item)],
        );
      case 'ObjectExpression':
        return Object.fromEntries(node.properties.flatMap((member) => this.entriesOf(member)));
      case 'MemberExpression':
      case 'OptionalMemberExpression': {
        const object = this.valueOf(node.object);
        const key = node.computed ? this.valueOf(node.property) : nameOf(node.property);
        if (!isRecord(object) || typeof key !== 'string') return COMPUTED;
        return Object.hasOwn(object, key) ? object[key] : undefined;
      }
      case 'CallExpression': {
        const [first] = node.arguments;
        if (!first) return this.valueOf(node.callee);
        return WRAPPER.test(nameOf(node.callee)) ? this.valueOf(first) : COMPUTED;
      }
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
      case 'FunctionDeclaration':
        return node.params.length > 0 ? COMPUTED : this.valueOf(node.body);
      case 'BlockStatement': {
        const last = node.body.at(-1);
        for (const statement of node.body) this.declare(statement);
        return last?.type === 'ReturnStatement' ? this.valueOf(last.argument) : COMPUTED;
      }
      default:
        return this.operation(node);
    }
  }

  private operation(node: Node): unknown {
    if (node.type === 'ConditionalExpression') {
      const test = this.valueOf(node.test);
      return test === COMPUTED ? test : this.valueOf(test ? node.consequent : node.alternate);
    }
    if (node.type === 'UnaryExpression' && node.operator === '!') {
      const value = this.valueOf(node.argument);
      return value === COMPUTED ? value : !value;
    }
    if (node.type !== 'LogicalExpression' && node.type !== 'BinaryExpression') return COMPUTED;
    const [left, right] = [this.valueOf(node.left), this.valueOf(node.right)];
    if (left === COMPUTED) return left;
    if (node.operator === '??') return left ?? right;
    if (node.operator === '||' || node.operator === '&&')
      return Boolean(left) === (node.operator === '||') ? left : right;
    if (node.operator === '+') return concatenated([left, right]);
    if (right === COMPUTED || !/^[=!]=/.test(node.operator)) return COMPUTED;
    return (left === right) === node.operator.startsWith('=');
  }

  private entriesOf(member: Member): [string, unknown][] {
    if (member.type === 'SpreadElement') {
      const spread = this.valueOf(member.argument);
      return isRecord(spread) ? Object.entries(spread) : [];
    }
    const key = member.computed ? this.valueOf(member.key) : nameOf(member.key);
    const value = member.type === 'ObjectProperty' ? this.valueOf(member.value) : COMPUTED;
    return typeof key === 'string' ? [[key, value]] : [];
  }
}

function nameOf(node: Node): string {
  if (node.type === 'Identifier') return node.name;
  return node.type === 'StringLiteral' || node.type === 'NumericLiteral' ? String(node.value) : '';
}

function concatenated(parts: unknown[]): unknown {
  return parts.every((part) => typeof part === 'string') ? parts.join('') : COMPUTED;
}
