import { parse } from 'yaml';
import type { ParsedDocument } from '../document-model.js';
import { includeWarnings } from '../include-warnings.js';
import { MEBIBYTE, PARSING_LIMITS } from '../limits.js';
import { readMarkdown } from '../markdown/read-markdown.js';
import { joinLines, rendered } from '../rendering.js';
import { toStorableText, Transcript } from '../transcript.js';
import { checkPieces, UnreadableDocument } from '../unreadable-document.js';
import { isOpenApi } from './is-openapi.js';
import { type Fields, fieldsOf, listOf, textOf } from './json-values.js';
import { SchemaDescriber } from './openapi-schemas.js';

const METHOD = /^(?:get|put|post|delete|options|head|patch|trace)$/;
const MARKDOWN = /[`*[<\n]/;

/** Each operation and named schema is a section, and each parameter, field and response a term. */
export function readOpenApi(text: string): ParsedDocument {
  if (!isOpenApi(text)) {
    throw new UnreadableDocument(
      'UNSUPPORTED_FORMAT',
      'is not OpenAPI, the one kind of YAML or JSON that Footnote reads.',
    );
  }
  return new OpenApiReader(fieldsOf(valueOf(text))).read();
}

function valueOf(text: string): unknown {
  const isJson = /^\s*\{\s*"/.test(text);
  if (!isJson && text.length > PARSING_LIMITS.yamlLength) {
    const reason = `is over ${PARSING_LIMITS.yamlLength / MEBIBYTE} MiB of YAML. Save it as JSON.`;
    throw new UnreadableDocument('DOCUMENT_TOO_LARGE', reason);
  }
  try {
    // Checking that keys are unique takes quadratic time.
    return isJson
      ? JSON.parse(text)
      : parse(text, { merge: true, uniqueKeys: false, logLevel: 'error' });
  } catch (error) {
    const line = (error as { linePos?: { line: number }[] }).linePos?.[0]?.line;
    const reason = `is not valid ${isJson ? 'JSON' : 'YAML'}${line ? ` on line ${line}` : ''}. Mend it.`;
    throw new UnreadableDocument('DOCUMENT_DAMAGED', reason);
  }
}

class OpenApiReader {
  private readonly transcript = new Transcript();
  private readonly schemas: SchemaDescriber;
  private terms = 0;

  constructor(private readonly root: Fields) {
    this.schemas = new SchemaDescriber(root);
  }

  read(): ParsedDocument {
    const { info, servers, paths, webhooks, components, definitions, securityDefinitions } =
      this.root;
    const { title, description } = fieldsOf(info);
    const { schemas = definitions, securitySchemes = securityDefinitions } = fieldsOf(components);
    this.transcript.heading(1, joinLines(textOf(title)), null);
    this.addDescription(description);
    for (const server of listOf(servers).map(fieldsOf))
      this.addTerm(`Server ${textOf(server.url)}`, server.description, []);
    for (const [name, value] of Object.entries(fieldsOf(securitySchemes))) {
      const { type, scheme, in: place, name: key, description } = this.schemas.resolve(value);
      const facts = [`Authentication: ${[type, scheme].map(textOf).join(' ').trim()}.`];
      this.addTerm(
        name,
        description,
        key ? [...facts, `Sent in the ${textOf(place)} ${textOf(key)}.`] : facts,
      );
    }
    for (const [path, value] of Object.entries({ ...fieldsOf(paths), ...fieldsOf(webhooks) })) {
      const item = this.schemas.resolve(value);
      for (const method of Object.keys(item).filter((key) => METHOD.test(key))) {
        this.addOperation(
          `${method.toUpperCase()} ${path}`,
          fieldsOf(item[method]),
          item.parameters,
        );
      }
    }
    for (const [name, schema] of Object.entries(fieldsOf(schemas))) {
      this.transcript.heading(2, name, null);
      const { description, properties } = fieldsOf(schema);
      this.addTerm(name, description, properties ? [] : this.schemas.factsOf(schema));
      this.addFields(schema);
    }
    return { ...this.transcript.finish(), warnings: includeWarnings(this.schemas.external) };
  }

  private addOperation(name: string, operation: Fields, shared: unknown): void {
    const { summary, description, deprecated, parameters, requestBody, responses } = operation;
    this.transcript.heading(2, name, null);
    const about = [summary, description].map(textOf).join('\n\n');
    this.addTerm(name, about, deprecated === true ? ['Deprecated.'] : []);
    const all = [...listOf(shared), ...listOf(parameters)].map((value) =>
      this.schemas.resolve(value),
    );
    // An operation's own parameter replaces that of its path.
    for (const parameter of new Map(
      all.map((own) => [`${textOf(own.in)} ${textOf(own.name)}`, own]),
    ).values()) {
      const need = parameter.required === true ? 'Required' : 'Optional';
      const facts = [
        `${need} ${textOf(parameter.in)} parameter.`,
        ...this.schemas.factsOf(parameter.schema ?? parameter),
      ];
      this.addTerm(textOf(parameter.name), parameter.description, facts);
      this.addFields(parameter.schema);
    }
    if (requestBody) this.addMessage('Request body', requestBody);
    for (const [status, response] of Object.entries(fieldsOf(responses)))
      this.addMessage(`Response ${status}`, response);
  }

  private addMessage(name: string, value: unknown): void {
    const { description, content, schema: own } = this.schemas.resolve(value);
    const schema = own ?? fieldsOf(Object.values(fieldsOf(content))[0]).schema;
    this.addFields(schema, this.addTerm(name, description, this.schemas.factsOf(schema)));
  }

  private addFields(schema: unknown, owner?: number): void {
    for (const [path, field, isRequired] of this.schemas.fieldsIn(schema)) {
      const { description, deprecated } = this.schemas.resolve(field);
      const facts = [isRequired && 'Required.', deprecated === true && 'Deprecated.'].filter(
        (fact) => fact !== false,
      );
      this.addTerm(path, description, [...facts, ...this.schemas.factsOf(field)], owner);
    }
  }

  private addTerm(
    name: string,
    description: unknown,
    facts: string[],
    within?: number,
  ): number | undefined {
    checkPieces(++this.terms);
    if (!textOf(description).trim() && facts.length === 0) return within;
    const owner = this.transcript.add(joinLines(name), { kind: 'term', owner: within });
    this.addDescription(description, owner);
    this.transcript.add(joinLines(facts.join(' ')), { kind: 'paragraph', owner });
    return owner;
  }

  /** Adds a description, which is Markdown. */
  private addDescription(description: unknown, within?: number): void {
    const text = toStorableText(textOf(description));
    if (!MARKDOWN.test(text)) {
      this.transcript.add(text, { kind: 'paragraph', owner: within });
      return;
    }
    const document = readMarkdown(text, { mdx: false });
    const added: (number | undefined)[] = [];
    for (const block of document.blocks) {
      const kind = block.kind === 'heading' ? 'paragraph' : block.kind;
      const placement = { kind, owner: added[block.owner ?? -1] ?? within };
      const cells = block.cells?.map((cell) => rendered(document, cell));
      added.push(
        cells
          ? this.transcript.row(cells, placement)
          : this.transcript.add(rendered(document, block), placement),
      );
    }
  }
}
