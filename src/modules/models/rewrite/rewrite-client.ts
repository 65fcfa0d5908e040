import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { ModelEndpoint } from '../../policy/index.js';
import { usageOf, wasCutOff } from '../chat/chat-reply.js';
import type { TokenUsage } from '../chat/conversation.js';
import { ModelFailure } from '../model-failure.js';
import { type CallLimits, ModelCalls } from '../transport/model-calls.js';
import { unreadableReply } from '../transport/model-server.js';
import { rewritePrompt, type RewriteRequest } from './rewrite-prompt.js';
import { parseRewrites } from './rewrite-reply.js';

/** Room for a model that thinks before it writes a few lines. */
const MAX_OUTPUT_TOKENS = 2048;

/** Restates a question as search queries, through an OpenAI-compatible chat route. */
@Injectable()
export class RewriteClient {
  /** Servers that turned down a system message, a temperature or an output limit, or ran into that limit. */
  private readonly strict = new LRUCache<string, true>({ max: 100, ttl: 10 * 60_000 });

  constructor(private readonly calls: ModelCalls) {}

  /** Rejects with a `ModelFailure`. `spend` hears of every request. The role picks the key. */
  rewrite(
    role: 'rewrite' | 'chat',
    endpoint: ModelEndpoint,
    asked: RewriteRequest,
    limits: CallLimits & { spend(usage: TokenUsage): void },
  ): Promise<string[]> {
    const server = `${endpoint.url} ${endpoint.model}`;
    const { instructions, request } = rewritePrompt(asked);
    const usual = {
      messages: [
        { role: 'system', content: instructions },
        { role: 'user', content: request },
      ],
      temperature: 0,
      max_tokens: MAX_OUTPUT_TOKENS,
    };
    const bare = { messages: [{ role: 'user', content: `${instructions}\n\n${request}` }] };

    return this.calls.call(role, endpoint, limits, async (post) => {
      const ask = async (body: object) => {
        const completion = await post(body, () => limits.spend(usageOf(body)));
        limits.spend(usageOf(body, completion));
        const rewrites = parseRewrites(completion);
        if (!rewrites && body === usual && wasCutOff(completion)) {
          throw new ModelFailure(
            'too-long',
            `The ${role} model spent all its output on reasoning.`,
          );
        }
        if (!rewrites) throw unreadableReply(role, 'holds no query');
        return rewrites;
      };
      if (this.strict.has(server)) return ask(bare);
      try {
        return await ask(usual);
      } catch (error) {
        if (!mayBeWording(error)) throw error;
        const rewrites = await ask(bare);
        this.strict.set(server, true);
        return rewrites;
      }
    });
  }
}

/** Some servers count the output limit against the context, and then call the request too long. */
function mayBeWording(error: unknown): boolean {
  return error instanceof ModelFailure && (error.kind === 'invalid' || error.kind === 'too-long');
}
