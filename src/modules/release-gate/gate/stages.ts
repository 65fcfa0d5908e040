import { type Reason, reasonsOf } from '../grading/objection.js';

export const STAGE_NAMES = [
  'static',
  'build',
  'cases',
  'security',
  'retrieval',
  'replay',
  'canary',
  'comparison',
  'promotion',
] as const;
type StageName = (typeof STAGE_NAMES)[number];

export const STAGE_STATUSES = ['pending', 'running', 'passed', 'failed', 'skipped'] as const;

export interface Stage {
  name: StageName;
  status: (typeof STAGE_STATUSES)[number];
  reasons: string[];
  summary: string;
  evaluationIds: string[];
}

/** How a stage has come out, or that it is under way. */
export type StageOutcome = Pick<Stage, 'status' | 'summary'> &
  Partial<Pick<Stage, 'reasons' | 'evaluationIds'>>;

export function pendingStages(): Stage[] {
  return STAGE_NAMES.map((name) => {
    return { name, status: 'pending', reasons: [], summary: '', evaluationIds: [] };
  });
}

export function isOpen({ status }: Pick<Stage, 'status'>): boolean {
  return status === 'pending' || status === 'running';
}

export const running = (summary: string): StageOutcome => ({ status: 'running', summary });

export const passed = (summary: string): StageOutcome => ({ status: 'passed', summary });

export const skipped = (summary: string): StageOutcome => ({ status: 'skipped', summary });

export function failed(objections: Reason[]): StageOutcome {
  const summary = objections.map(({ detail }) => detail).join(' ');
  return { status: 'failed', reasons: reasonsOf(objections), summary };
}

/** Marks every pending or running stage as skipped. */
export function skipRest(stages: Stage[], summary: string): Stage[] {
  return stages.map((stage) => (isOpen(stage) ? { ...stage, ...skipped(summary) } : stage));
}

export function reasonsIn(stages: Stage[]): string[] {
  return [...new Set(stages.flatMap(({ reasons }) => reasons))];
}

export function withOutcome(stages: Stage[], name: StageName, outcome: StageOutcome): Stage[] {
  return stages.map((stage) => (stage.name === name ? { ...stage, ...outcome } : stage));
}
