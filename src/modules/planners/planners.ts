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

  forRelease(release: Release, format: ReportFormat): Planner {
    const rules = this.withoutModel(format);
    const { chat } = modelsInUse(release);
    if (!chat) return rules;
    const model = new ModelPlanner(this.chat, chat, release.bundle.degradation);
    return format === 'claim-check-v1' ? new RulesFirstPlanner(rules, model) : model;
  }

  /** What a run falls back on when its planner is unavailable. */
  withoutModel(format: ReportFormat): Planner {
    return format === 'claim-check-v1' ? new ClaimCheckPlanner() : new ExtractivePlanner();
  }
}
