import { initGraphQLTada, type TadaDocumentNode } from 'gql.tada';
import { print } from 'graphql';
import { ApiError, type Problem, send, type SendOptions } from './http';
import type { introspection } from './schema.generated';

/** Types each operation from schema.graphql. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  scalars: { ID: string; DateTime: string; JSON: unknown; Labels: Record<string, string> };
  disableMasking: true;
}>();

export interface Result<Data> {
  data?: Data | null;
  errors?: readonly { message: string; extensions?: Problem & { status?: number } }[];
}

/** These errors only make one task's report null, so the rest of the data is still used. */
const REPORT_UNAVAILABLE = ['EVIDENCE_WITHDRAWN', 'ARTIFACT_DAMAGED'];

export function dataOf<Data>({ data, errors = [] }: Result<Data>): Data {
  const fault = errors.find(
    ({ extensions }) => !REPORT_UNAVAILABLE.includes(extensions?.code ?? ''),
  );
  if (data && !fault) return data;
  const { message = '', extensions } = fault ?? errors[0] ?? {};
  throw new ApiError(extensions?.status ?? 500, message, extensions);
}

export async function execute<Data, Variables>(
  operation: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  options?: SendOptions,
): Promise<Data> {
  const request = { query: print(operation), variables };
  return dataOf(await send<Result<Data>>('POST', 'graphql', request, options));
}
