import { fieldsOf } from '../../../common/untrusted-json.js';
import type { CallLimits, Post } from './model-calls.js';

export interface MeteredLimits extends CallLimits {
  /** Hears of every request, failed ones too. */
  spend?: (tokens: number) => void;
}

/** A server that reports no usage is charged an estimate for `content`, so that budgets still bind. */
export function reportedOrEstimatedTokens(reported: unknown, content: unknown): number {
  const plausible = Number.isInteger(reported) && Number(reported) >= 0 && Number(reported) < 1e8;
  if (plausible) return Number(reported);
  return content === undefined ? 0 : Math.ceil(Buffer.byteLength(JSON.stringify(content)) / 4);
}

/** For the embedding and rerank routes, which count only input. */
export function metered(post: Post, { spend }: MeteredLimits): Post {
  if (!spend) return post;
  return async (body) => {
    const reply = await post(body, () => spend(reportedOrEstimatedTokens(undefined, body)));
    const usage = fieldsOf(fieldsOf(reply).usage);
    spend(reportedOrEstimatedTokens(usage.total_tokens ?? usage.prompt_tokens, body));
    return reply;
  };
}
