import openapiTS, { astToString, COMMENT_HEADER } from 'openapi-typescript';

/**
 * Open lists of values become unions too. A type cannot refuse a reply as it runs, and a union
 * lets the compiler catch a misspelt status.
 */
export async function typescriptTypes(document) {
  const closed = JSON.parse(JSON.stringify(document), (_, node) => {
    const values = node?.['x-extensible-enum'];
    return values ? { ...node, enum: node.nullable ? [...values, null] : values } : node;
  });
  const types = await openapiTS(closed, { defaultNonNullable: false, emptyObjectsUnknown: true });
  return COMMENT_HEADER + astToString(types);
}
