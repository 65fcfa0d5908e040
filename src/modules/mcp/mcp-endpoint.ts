import { Injectable } from '@nestjs/common';
import { McpResources } from './mcp-resources.js';
import { CorpusTools } from './tools/corpus-tools.js';
import { TaskTools } from './tools/task-tools.js';
import type { Requester } from './tools/tool.js';

/** Handles one MCP request with a server that is made for its caller. */
@Injectable()
export class McpEndpoint {
  constructor(
    private readonly taskTools: TaskTools,
    private readonly corpusTools: CorpusTools,
    private readonly resources: McpResources,
  ) {}

  async handle(message: Request, body: unknown, requester: Requester): Promise<Response> {
    // The SDK is loaded on first use, to keep startup fast.
    const { handlerFor } = await import('./mcp-server.js');
    const tools = [...this.taskTools.all, ...this.corpusTools.all];
    return handlerFor(requester, tools, this.resources.all).fetch(message, { parsedBody: body });
  }
}
