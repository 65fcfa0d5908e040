import { Injectable } from '@nestjs/common';
import { ChatClient } from '../models/index.js';
import type { Release } from '../policy/index.js';
import { ExtractivePlanner } from './extractive/extractive-planner.js';
import { ModelPlanner } from './model/model-planner.js';
import type { Planner, ReportFormat } from './planner.js';

@Injectable()
export class Planners {
  constructor(private readonly chat: ChatClient) {}

  forRelease({ bundle, models }: Release, format: ReportFormat): Planner {
    return models.chat && bundle.planner === 'auto'
      ? new ModelPlanner(this.chat, models.chat, bundle.degradation)
      : this.withoutModel(format);
  }

  /** What a run falls back on when its planner is unavailable. */
  withoutModel(_format: ReportFormat): Planner {
    return new ExtractivePlanner();
  }
}
