import type { Api } from '../support/index.js';
import { encode, messageIn, objectOf, type Operation, type Outcome } from './operation.js';

const VARIABLE = /{(\w+)}/g;

export async function mcpOperations(api: Api): Promise<Operation[]> {
  const { tools } = messageIn(await call(api, 'tools/list')).result;
  const { resourceTemplates } = messageIn(await call(api, 'resources/templates/list')).result;
  return [...tools.map(toolOperation), ...resourceTemplates.map(resourceOperation)];
}

function toolOperation({ name, inputSchema, annotations }): Operation {
  return {
    name: `tool ${name}`,
    label: `tool ${name}`,
    protocol: 'MCP',
    reads: annotations.readOnlyHint,
    input: inputSchema,
    send: async (api, input) =>
      outcomeOf(await call(api, 'tools/call', { name, arguments: input })),
  };
}

function resourceOperation({ name, uriTemplate }): Operation {
  const variables = [...uriTemplate.matchAll(VARIABLE)].map(([, variable]) => variable);
  return {
    name: `resource ${name}`,
    label: `resource ${name}`,
    protocol: 'MCP',
    reads: true,
    input: objectOf(
      variables.map((name) => ({ name, required: true, schema: { type: 'string' } })),
    ),
    async send(api, input) {
      const uri = uriTemplate.replace(VARIABLE, (_, variable) => encode(input[variable]));
      return outcomeOf(await call(api, 'resources/read', { uri }));
    },
  };
}

function call(api: Api, method: string, params = {}) {
  const headers = { accept: 'application/json, text/event-stream' };
  return api.post('/mcp', { jsonrpc: '2.0', id: 1, method, params }, { headers });
}

const INTERNAL_ERROR = -32603;

function outcomeOf(reply): Outcome {
  const { result, error } = messageIn(reply);
  const problem = result?.isError
    ? JSON.parse(result.content[0].text)
    : error && { status: error.code === INTERNAL_ERROR ? 500 : 400, ...error.data };
  return { status: problem?.status ?? reply.status, code: problem?.code, text: reply.text };
}
