/**
 * The fields of each kind of row that a bundle includes. A new column stays out of bundles until it
 * is listed here.
 */
export const ENTRY_FIELDS = {
  event: ['type', 'data', 'payloadSha256', 'traceId', 'recordedAt'],
  run: [
    'attempt',
    'runId',
    'runnerVersion',
    'releaseId',
    'policyBundleId',
    'corpusVersion',
    'startedAt',
    'endedAt',
    'outcome',
    'degradations',
    'inputTokens',
    'outputTokens',
    'cost',
  ],
  effect: [
    'token',
    'step',
    'runId',
    'releaseId',
    'tool',
    'toolVersion',
    'requestSha256',
    'status',
    'code',
    'outputSha256',
    'startedAt',
    'settledAt',
    'settledBy',
  ],
} as const;

export function pickFields<Row>(row: Row, fields: readonly (keyof Row)[]): object {
  return Object.fromEntries(fields.map((field) => [field, row[field]]));
}
