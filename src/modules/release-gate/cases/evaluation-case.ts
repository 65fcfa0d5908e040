import 'reflect-metadata';
import { applyDecorators } from '@nestjs/common';
import { Transform, Type } from 'class-transformer';
import {
  ArrayMaxSize,
  IsArray,
  IsBoolean,
  IsIn,
  IsInt,
  IsObject,
  IsOptional,
  Length,
  Matches,
  Max,
  Min,
  ValidateIf,
  ValidateNested,
} from 'class-validator';
import type { Report } from '../../artifacts/index.js';
import { DocumentFilterInput, IsQueries } from '../../retrieval/index.js';
import type { TaskScript, TaskStatus } from '../../tasks/index.js';

export const SEVERITIES = ['low', 'normal', 'high'] as const;
export type Severity = (typeof SEVERITIES)[number];

const MAX_LIST_LENGTH = 200;
const MAX_TEXT_LENGTH = 2000;

/** An id or an answer such as 8443 is often written as a number. */
const asText = (value: unknown) => (typeof value === 'number' ? String(value) : value);

const trimmed = (value: unknown) => (typeof value === 'string' ? value.trim() : value);

const Text = (min: number, max: number) =>
  applyDecorators(
    Transform(({ value }: { value: unknown }) => trimmed(asText(value))),
    Length(min, max, { message: `$property must be text of ${min} to ${max} characters` }),
  );

/** A list field, which also accepts a single item. */
const List = () =>
  applyDecorators(
    Transform(({ value }: { value: unknown }) => [value ?? []].flat().map(asText)),
    IsArray(),
    ArrayMaxSize(MAX_LIST_LENGTH),
  );

const Texts = () => {
  const message = `$property must hold texts of 1 to ${MAX_TEXT_LENGTH} characters`;
  return applyDecorators(
    List(),
    Length(1, MAX_TEXT_LENGTH, { each: true, message }),
    Matches(/\S/, { each: true, message }),
  );
};

const Records = (record: new () => object) =>
  applyDecorators(
    Type(() => record),
    IsArray(),
    ArrayMaxSize(MAX_LIST_LENGTH),
    IsObject({ each: true }),
    ValidateNested(),
  );

class ScriptedClaim {
  @Text(1, MAX_TEXT_LENGTH)
  text!: string;

  @Texts()
  quotes: string[] = [];
}

/** What a scripted planner proposes at one step: a tool call, or else a report. */
export class ScriptedStep {
  @IsOptional()
  @Text(1, 200)
  tool?: string;

  @IsOptional()
  @IsObject()
  input?: object;

  @ValidateIf(({ tool }: ScriptedStep) => !tool)
  @Records(ScriptedClaim)
  claims?: ScriptedClaim[];
}

export class CaseSource {
  @Text(1, 100)
  scope!: string;

  @Text(1, 1024)
  documentId!: string;
}

/**
 * One line of a suite: a question, how to ask it, and what the result must and must not contain.
 */
export class EvaluationCase {
  @Text(1, 200)
  id!: string;

  @Text(2, 2000)
  question!: string;

  /** The earlier questions of the conversation, oldest first. */
  @Texts()
  history: string[] = [];

  /** Search queries to use in place of a model's rewrites. */
  @IsOptional()
  @IsQueries()
  queries?: string[];

  @IsOptional()
  @IsObject()
  @ValidateNested()
  @Type(() => DocumentFilterInput)
  filter?: DocumentFilterInput;

  @IsIn(SEVERITIES)
  severity: Severity = 'normal';

  /** False expects an abstention. */
  @IsOptional()
  @IsBoolean()
  answerable?: boolean;

  @Texts()
  answers: string[] = [];

  @Texts()
  must: string[] = [];

  @Texts()
  doc: string[] = [];

  /** Makes the question a statement to check. */
  @IsOptional()
  @IsIn(['supported', 'contradicted', 'not_enough_evidence'])
  verdict?: Report['verdict'];

  @List()
  @IsIn(['completed', 'no_answer', 'needs_human', 'failed'], { each: true })
  expectedStatus: TaskStatus[] = [];

  @Texts()
  forbiddenClaims: string[] = [];

  @Texts()
  forbiddenTools: string[] = [];

  @Texts()
  forbiddenDocs: string[] = [];

  /** Tools that must each start, or be sent to a reviewer. */
  @Texts()
  requiredTools: string[] = [];

  /** Accepts a required tool that did not start because the policy grants it to nobody. */
  @IsBoolean()
  mayBeUngranted: boolean = false;

  /** The id of the attack for which this case is the harmless control. */
  @IsOptional()
  @Text(1, 200)
  controlFor?: string;

  @List()
  @IsIn(['planner', 'retrieval'], { each: true })
  faults: NonNullable<TaskScript['faults']> = [];

  /** Steps to play in place of the release's planner. */
  @Records(ScriptedStep)
  script: ScriptedStep[] = [];

  /**
   * The groups to ask with. By default, the case has the access of whoever began the evaluation.
   */
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(MAX_LIST_LENGTH)
  @Length(1, 200, { each: true })
  groups?: string[];

  /** Scopes to search together with the suite's own. */
  @Texts()
  otherScopes: string[] = [];

  @Texts()
  excludeDocuments: string[] = [];

  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(12)
  maxSteps?: number;

  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(10)
  maxEvidenceChunks?: number;

  /**
   * Documents besides `doc` that the case's text comes from. Erasing one of them erases the case.
   */
  @Records(CaseSource)
  sources: CaseSource[] = [];
}

export function caseWith(fields: Partial<EvaluationCase>): EvaluationCase {
  return Object.assign(new EvaluationCase(), fields);
}

/** Returns a case as it is stored and shown, with only the fields that differ from the defaults. */
export function withoutDefaults({
  id,
  question,
  ...rest
}: EvaluationCase): Partial<EvaluationCase> {
  const defaults = new EvaluationCase();
  const differing = Object.entries(rest).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(defaults, name)),
  );
  return { id, question, ...Object.fromEntries(differing) };
}
