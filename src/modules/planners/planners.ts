import { Injectable } from '@nestjs/common';
import type { Planner, ReportFormat } from './planner.js';
import { ScriptedPlanner } from './scripted/scripted-planner.js';

@Injectable()
export class Planners {
  forRelease(_release: object, format: ReportFormat): Planner {
    return this.withoutModel(format);
  }

  /** What a run falls back on when its planner is unavailable. */
  withoutModel(_format: ReportFormat): Planner {
    return new ScriptedPlanner([]);
  }
}
