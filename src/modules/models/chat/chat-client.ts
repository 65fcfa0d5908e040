import { Injectable, Logger } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { ModelEndpoint } from '../../policy/index.js';
import { ModelFailure } from '../model-failure.js';
import { type CallLimits, ModelCalls } from '../transport/model-calls.js';
import { type Dialect, nextDialect, requestBody, withLongerOutput } from './chat-dialect.js';
import { parseFunctionCall, usageOf, wasCutOff } from './chat-reply.js';
import type { Conversation, FunctionCall, TokenUsage } from './conversation.js';
import { assertWholePrompt } from './cut-prompt.js';

/** Resolves to null when the reply holds no call. A reply that names no function means the first. */
export type AskModel = (conversation: Conversation) => Promise<FunctionCall | null>;

@Injectable()
export class ChatClient {
  private readonly logger = new Logger(ChatClient.name);
  /** They expire, so that a server restarted with other flags gets the full request again. */
  private readonly dialects = new LRUCache<string, Dialect>({ max: 100, ttl: 10 * 60_000 });

  constructor(private readonly calls: ModelCalls) {}

  /** `work` may ask several times, all within one timeout. `spend` hears of every request. */
  session<T>(
    endpoint: ModelEndpoint,
    limits: CallLimits & { spend(usage: TokenUsage): void },
    work: (ask: AskModel) => Promise<T>,
  ): Promise<T> {
    const server = `${endpoint.url} ${endpoint.model}`;
    return this.calls.call('chat', endpoint, limits, (post) => {
      const ask = async (conversation: Conversation, dialect: Dialect): ReturnType<AskModel> => {
        const body = requestBody(conversation, dialect);
        let completion: unknown;
        try {
          completion = await post(body, () => limits.spend(usageOf(body)));
        } catch (error) {
          const next = error instanceof ModelFailure && nextDialect(dialect, error);
          if (!next) throw error;
          return ask(conversation, next);
        }
        limits.spend(usageOf(body, completion));
        assertWholePrompt(body, completion);
        const call = parseFunctionCall(completion, conversation.functions[0]?.name ?? '');
        const isUnfinished = !call && wasCutOff(completion);
        const roomier = isUnfinished && withLongerOutput(dialect);
        if (roomier) return ask(conversation, roomier);
        if (!isUnfinished) this.remember(server, dialect);
        return call;
      };
      return work((conversation) => ask(conversation, this.dialects.get(server) ?? new Set()));
    });
  }

  private remember(server: string, dialect: Dialect): void {
    if (dialect.size <= (this.dialects.get(server)?.size ?? 0)) return;
    this.dialects.set(server, dialect);
    this.logger.log(`The chat server is asked without: ${[...dialect].join(', ')}.`);
  }
}
