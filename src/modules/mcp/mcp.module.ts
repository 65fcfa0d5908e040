import { Module } from '@nestjs/common';
import { CorsSettings } from '../../common/http/cors.settings.js';
import { provideSettings } from '../../common/settings/setting.js';
import { AuthModule } from '../auth/index.js';
import { CorpusModule } from '../corpus/index.js';
import { RetrievalModule } from '../retrieval/index.js';
import { TasksModule } from '../tasks/index.js';
import { McpController } from './api/mcp.controller.js';
import { ResourceMetadataController } from './api/resource-metadata.controller.js';
import { McpEndpoint } from './mcp-endpoint.js';
import { McpResources } from './mcp-resources.js';
import { McpSettings } from './mcp.settings.js';
import { ReadRateLimiter } from './read-rate-limiter.js';
import { CorpusTools } from './tools/corpus-tools.js';
import { TaskOutcomeReader } from './tools/task-outcomes.js';
import { TaskTools } from './tools/task-tools.js';

@Module({
  imports: [AuthModule, CorpusModule, RetrievalModule, TasksModule],
  controllers: [McpController, ResourceMetadataController],
  providers: [
    provideSettings(CorsSettings),
    provideSettings(McpSettings),
    CorpusTools,
    McpEndpoint,
    McpResources,
    ReadRateLimiter,
    TaskOutcomeReader,
    TaskTools,
  ],
})
export class McpModule {}
