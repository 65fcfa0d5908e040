export { ChatClient, type AskModel } from './chat/chat-client.js';
export type * from './chat/conversation.js';
export { EmbeddingClient } from './embedding-client.js';
export { ModelFailure } from './model-failure.js';
export { ModelsModule } from './models.module.js';
export { RerankClient } from './rerank-client.js';
export type { MeteredLimits } from './transport/metering.js';
