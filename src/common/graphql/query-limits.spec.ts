import { buildSchema, getIntrospectionQuery, parse } from 'graphql';
import { assertWithinLimits } from './query-limits.js';

const schema = buildSchema(
  'type Query { node: Node } type Node { id: ID, next: Node, children(limit: Int): [Node] }',
);
const check = (query, variables) => () => assertWithinLimits(schema, parse(query), variables);
const nested = (depth) => `${'next { '.repeat(depth)}id${' }'.repeat(depth)}`;

describe('query limits', () => {
  it('allow eight levels and refuse nine, through fragments too', () => {
    expect(check(`{ node { ${nested(6)} } }`)).not.toThrow();
    expect(check(`{ node { ${nested(7)} } }`)).toThrow('at most 8 deep');
    expect(
      check(`{ node { next { ...deep } } } fragment deep on Node { ... on Node { ${nested(6)} } }`),
    ).toThrow('at most 8 deep');
  });

  it('multiply a selection by its page size', () => {
    const query = 'query ($n: Int) { node { children(limit: $n) { children(limit: $n) { id } } } }';
    expect(check(query, { n: 90 })).not.toThrow();
    expect(check(query, { n: 100 })).toThrow('costs 10301');
  });

  it('leave a page size that is too large for its field to refuse', () => {
    expect(check('{ node { children(limit: 20000) { id } } }')).not.toThrow();
  });

  it('let tools read the schema', () => {
    expect(check(getIntrospectionQuery())).not.toThrow();
  });
});
