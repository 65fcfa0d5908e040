/**
 * Serves the Model Context Protocol over streamable HTTP. Its tools and resources call the same
 * services as REST and GraphQL.
 */
export { McpModule } from './mcp.module.js';
