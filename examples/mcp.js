// Asks through the MCP tool `ask`, with the official SDK.
// FOOTNOTE_API_KEY=… node examples/mcp.js "QUESTION" [SCOPE]
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

const [question, scope = 'public-engineering-docs'] = process.argv.slice(2);
const { FOOTNOTE_URL = 'http://127.0.0.1:3000', FOOTNOTE_API_KEY } = process.env;

const client = new Client({ name: 'footnote-example', version: '1.0.0' });
await client.connect(
  new StreamableHTTPClientTransport(new URL(`${FOOTNOTE_URL}/mcp`), {
    requestInit: { headers: { authorization: `Bearer ${FOOTNOTE_API_KEY}` } },
  }),
);
const result = await client.callTool({
  name: 'ask',
  arguments: { question, corpusScope: [scope] },
});
await client.close();
if (result.isError) throw new Error(JSON.stringify(result.content));

const { task, report } = /** @type {import('footnote/client').Answer} */ (result.structuredContent);
console.log(task.status);
for (const { text, citations } of report?.claims ?? []) {
  console.log(`${text} (${citations[0]?.documentId}:${citations[0]?.startLine})`);
}
