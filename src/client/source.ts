import type { components } from './openapi.generated.js';

export type Source = components['schemas']['Source'];
export type SavedSource = components['schemas']['SavedSource'];
export type SourceInput = components['schemas']['CreateSourceInput'];
export type SyncInput = components['schemas']['SyncSourceInput'];
export type Ingestion = components['schemas']['Ingestion'];

export interface WaitOptions {
  /** Called with the ingestion's progress, twice a second. */
  onProgress?: (ingestion: Ingestion) => void;
  /** Stops the waiting. The work goes on. */
  signal?: AbortSignal;
}
