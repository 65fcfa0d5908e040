import { type DocumentNode, type GraphQLSchema, Kind, type SelectionSetNode } from 'graphql';
import { type ComplexityEstimator, getComplexity } from 'graphql-query-complexity';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from '../api/paging.js';
import { Problem } from '../problem.js';

export const MAX_QUERY_TOKENS = 5000;
const MAX_QUERY_DEPTH = 8;
const MAX_QUERY_COST = 10_000;
const ROOT_FIELD_COST = 200;

/** A root field goes to the database, and a paged one repeats its selection for every item. */
function costEstimator(schema: GraphQLSchema): ComplexityEstimator {
  const roots: unknown[] = [
    schema.getQueryType(),
    schema.getMutationType(),
    schema.getSubscriptionType(),
  ];
  return ({ type, field, args, childComplexity }) => {
    const paged = field.args.some(({ name }) => name === 'limit');
    // A limit out of range is left to the field, which refuses it as REST does.
    const limit = Number(args.limit ?? DEFAULT_PAGE_SIZE);
    const items = paged && limit >= 1 && limit <= MAX_PAGE_SIZE ? limit : 1;
    return (roots.includes(type) ? ROOT_FIELD_COST : 1) + items * childComplexity;
  };
}

/** `query` must have passed validation, which rules out cycles among its fragments. */
export function assertWithinLimits(
  schema: GraphQLSchema,
  query: DocumentNode,
  variables: Record<string, unknown> | undefined,
): void {
  if (depthOf(query) > MAX_QUERY_DEPTH) {
    throw Problem.invalid(`Nest a query at most ${MAX_QUERY_DEPTH} deep.`, 'QUERY_TOO_DEEP');
  }
  let cost: number;
  try {
    cost = getComplexity({ schema, query, variables, estimators: [costEstimator(schema)] });
  } catch (error) {
    throw Problem.invalid(error instanceof Error ? error.message : 'The query cannot be costed.');
  }
  if (cost > MAX_QUERY_COST) {
    throw Problem.invalid(
      `The query costs ${cost}, over the limit of ${MAX_QUERY_COST}. Ask for fewer fields or smaller pages.`,
      'QUERY_TOO_COSTLY',
    );
  }
}

/** Introspection is left out: graphql-js bounds it, and tools nest it deeply. */
function depthOf({ definitions }: DocumentNode): number {
  const fragments = definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION);
  const depths = new Map<SelectionSetNode, number>();
  const depthBelow = (set: SelectionSetNode | undefined): number => {
    if (!set) return 0;
    const depth =
      depths.get(set) ??
      Math.max(
        ...set.selections.map((node) => {
          if (node.kind === Kind.INLINE_FRAGMENT) return depthBelow(node.selectionSet);
          if (node.kind === Kind.FIELD)
            return node.name.value.startsWith('__') ? 0 : 1 + depthBelow(node.selectionSet);
          return depthBelow(
            fragments.find(({ name }) => name.value === node.name.value)?.selectionSet,
          );
        }),
      );
    depths.set(set, depth);
    return depth;
  };
  const operations = definitions.filter((node) => node.kind === Kind.OPERATION_DEFINITION);
  return Math.max(...operations.map(({ selectionSet }) => depthBelow(selectionSet)));
}
