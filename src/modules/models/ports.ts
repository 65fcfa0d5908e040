import type { BuiltInModel, ModelEndpoint } from '../policy/index.js';
import type { Turn } from './built-in/thread/turn-queue.js';
import type { MeteredLimits } from './transport/metering.js';

export type Model = ModelEndpoint | BuiltInModel;

/**
 * A built-in model obeys the signal and takes turns. It spends no tokens, and has no time limit of
 * its own, so that a busy machine gives the same answers as an idle one.
 */
export type ModelLimits = MeteredLimits & Turn;
