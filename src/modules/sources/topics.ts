import { defineTopic } from '../outbox/index.js';

export interface SourceFailed {
  projectId: string;
  scope: string;
  sourceId: string;
  ingestionId: string;
  code: string;
}

export const RUN_INGESTION = defineTopic<{ ingestionId: string }>('ingestion.run', 'ingestions');

/** A sync published nothing and needs a person: it failed, or it waits for confirmation. */
export const SOURCE_FAILED = defineTopic<SourceFailed>('source.failed');
