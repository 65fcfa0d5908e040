import { docstring, HEADER, pythonName, typeOf } from './python-syntax.js';

const OPENING = `${HEADER}"""Every route of openapi.json, as a request for \`Client.send\` or \`Client.pages\`."""

from datetime import datetime
from typing import Any, Literal

from . import models
from ._request import Request, route
`;
const MODELS = { module: 'models.' };

export function pythonOperations({ paths }) {
  const functions = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => functionOf(method, path, operation)),
  );
  return [OPENING, ...functions].join('\n\n');
}

function functionOf(method, path, { operationId, summary, parameters = [], ...operation }) {
  const segments = [...path.matchAll(/{(\w+)}/g)].map(([, name]) => pythonName(name));
  const named = parameters.filter((it) => it.in !== 'path');
  const body = bodyOf(operation.requestBody);
  const reply = replyOf(operation.responses);
  const signature = [
    ...segments.map((name) => `${name}: str`),
    ...(body ? [`body: ${body}`] : []),
    ...(named.length > 0 ? ['*', ...named.map(parameterOf)] : []),
  ];
  const template = JSON.stringify(path.replace(/{\w+}/g, '{}'));
  const request = [
    JSON.stringify(method.toUpperCase()),
    segments.length > 0 ? `route(${[template, ...segments].join(', ')})` : template,
    reply,
    ...mapping(
      'query',
      named.filter((it) => it.in === 'query'),
    ),
    ...mapping(
      'headers',
      named.filter((it) => it.in === 'header'),
    ),
    ...(body ? ['body=body'] : []),
  ];
  const notes = named
    .filter(({ description }) => description)
    .map(({ name, description }) => `${pythonName(name)}: ${description}`);
  return [
    `${listed(`def ${pythonName(operationId)}(`, signature, `) -> Request[${reply}]:`)}`,
    ...docstring(summary && `${summary}.`, ...notes),
    `${listed('    return Request(', request, ')')}\n`,
  ].join('\n');
}

function parameterOf({ name, schema, required }) {
  const type = typeOf(schema, { optional: !required, ...MODELS });
  return `${pythonName(name)}: ${type}${required ? '' : ' = None'}`;
}

function mapping(keyword, parameters) {
  const entries = parameters.map(({ name }) => `"${name}": ${pythonName(name)}`);
  return entries.length > 0 ? [`${keyword}={${entries.join(', ')}}`] : [];
}

function bodyOf(requestBody) {
  const json = requestBody?.content['application/json']?.schema;
  return requestBody && (json?.$ref ? typeOf(json, MODELS) : 'bytes');
}

function replyOf(responses) {
  const { content = {} } = Object.entries(responses).find(([status]) => status < 300)?.[1] ?? {};
  const [type = '', { schema } = {}] = Object.entries(content)[0] ?? [];
  if (type.startsWith('text/')) return 'str';
  return schema?.$ref ? typeOf(schema, MODELS) : 'bytes';
}

/** On one line if it fits, and otherwise with a line for each item. */
function listed(opening, items, closing) {
  const line = opening + items.join(', ') + closing;
  if (line.length <= 100) return line;
  const indent = /^ */.exec(opening)[0];
  return [opening, ...items.map((item) => `${indent}    ${item},`), indent + closing].join('\n');
}
