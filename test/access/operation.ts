import type { Api } from '../support/index.js';

/** As much of JSON Schema as making an input needs. */
export interface Shape {
  type?: string;
  format?: string;
  enum?: unknown[];
  items?: Shape;
  properties?: Record<string, Shape>;
  required?: string[];
}

/** `status` is the problem's, whichever protocol carried it. */
export interface Outcome {
  status: number;
  code?: string;
  text: string;
}

/** One route, GraphQL field, MCP tool or MCP resource, as the running service describes it. */
export interface Operation {
  /** Its row in the table of rules. */
  name: string;
  label: string;
  protocol: 'REST' | 'GraphQL' | 'MCP' | 'other';
  reads: boolean;
  input: Shape;
  send(api: Api, input): Promise<Outcome>;
}

export function objectOf(fields: { name: string; required?: boolean; schema: Shape }[]): Shape {
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
    required: fields.filter(({ required }) => required).map(({ name }) => name),
  };
}

/** The JSON of a reply, or of the first server-sent event in it. */
export function messageIn({ body, text }) {
  return typeof body === 'string' ? JSON.parse(/^data: (.+)$/m.exec(text)?.[1] ?? '{}') : body;
}

/** For a URL. A lone surrogate goes as the bytes that it would have, which are not UTF-8. */
export const encode = (value: unknown) =>
  typeof value === 'object'
    ? encodeURIComponent(JSON.stringify(value))
    : String(value).replace(/[^]/gu, (c) =>
        c.isWellFormed() ? encodeURIComponent(c) : '%ED%A0%80',
      );
