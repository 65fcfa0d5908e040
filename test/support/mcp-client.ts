/* eslint-disable @typescript-eslint/no-explicit-any -- tests assert on whatever JSON came back */
import {
  Client,
  type ClientOptions,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import type { Api } from './api.js';

export const MCP_CLIENT = { name: 'footnote-tests', version: '1.0.0' };

/** The official client, as the principal of `api`. It checks results against the output schemas. */
export async function mcpClient(api: Api, options?: ClientOptions): Promise<Client> {
  const client = new Client(MCP_CLIENT, options);
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${api.url}/mcp`), {
      requestInit: { headers: { authorization: `Bearer ${api.key}` } },
    }),
  );
  await client.listTools();
  return client;
}

/** The tool's structured result, or the problem that it refused with. */
export async function callTool(client: Client, name: string, input: object = {}): Promise<any> {
  const result: any = await client.callTool({ name, arguments: { ...input } });
  return result.isError ? JSON.parse(result.content[0].text) : result.structuredContent;
}
