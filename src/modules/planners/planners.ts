import { Injectable } from '@nestjs/common';
import { ChatClient } from '../models/index.js';
import { modelsInUse, type Release } from '../policy/index.js';
import { ClaimCheckPlanner } from './claim-check/claim-check-planner.js';
import { ExtractivePlanner } from './extractive/extractive-planner.js';
import { ModelPlanner } from './model/model-planner.js';
import { RulesFirstPlanner } from './model/rules-first-planner.js';
import type { Planner, ReportFormat } from './planner.js';

@Injectable()
export class Planners {
  constructor(private readonly chat: ChatClient) {}

  /** The planner that uses the release's chat model, if the release has one in use. */
  withModel(release: Release, format: ReportFormat): Planner | undefined {
    const { chat } = modelsInUse(release);
    if (!chat) return undefined;
    const model = new ModelPlanner(this.chat, chat, release.bundle.degradation);
    return format === 'claim-check-v1'
      ? new RulesFirstPlanner(this.withoutModel(format), model)
      : model;
  }

  /** The rule-based planner: the default, and the fallback when a model is unavailable. */
  withoutModel(format: ReportFormat): Planner {
    return format === 'claim-check-v1' ? new ClaimCheckPlanner() : new ExtractivePlanner();
  }
}
