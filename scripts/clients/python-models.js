import { docstring, HEADER, pythonName, typeOf } from './python-syntax.js';

const OPENING = `${HEADER}"""The schemas of openapi.json."""

from __future__ import annotations

from datetime import datetime
from typing import Any, Literal

from ._model import Input, Reply
`;

/** A pydantic model for each schema. Nest lists a schema before those that refer to it. */
export function pythonModels({ components: { schemas } }) {
  return [OPENING, ...Object.entries(schemas).map(modelOf)].join('\n\n');
}

function modelOf([name, { description, properties = {}, required = [] }]) {
  const fields = Object.entries(properties).flatMap(([property, schema]) => {
    const optional = !required.includes(property);
    const field = `${pythonName(property)}: ${typeOf(schema, { optional })}`;
    return [`    ${field}${optional ? ' = None' : ''}`, ...docstring(schema.description)];
  });
  const body = [...docstring(description), ...fields];
  const base = name.endsWith('Input') ? 'Input' : 'Reply';
  return `class ${name}(${base}):\n${body.join('\n') || '    pass'}\n`;
}
