import { Injectable } from '@nestjs/common';
import { McpResources } from './mcp-resources.js';
import { CorpusTools } from './tools/corpus-tools.js';
import { TaskTools } from './tools/task-tools.js';
import type { Requester } from './tools/tool.js';

@Injectable()
export class McpEndpoint {
  constructor(
    private readonly taskTools: TaskTools,
    private readonly corpusTools: CorpusTools,
    private readonly resources: McpResources,
  ) {}

  async answer(message: Request, body: unknown, requester: Requester): Promise<Response> {
    // The SDK is loaded by its first use, which keeps it out of the start.
    const { handlerFor } = await import('./mcp-server.js');
    const tools = [...this.taskTools.all, ...this.corpusTools.all];
    return handlerFor(requester, tools, this.resources.all).fetch(message, { parsedBody: body });
  }
}
