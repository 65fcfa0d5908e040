export const ROLE_NAMES = ['all', 'api', 'worker'] as const;
export type RoleName = (typeof ROLE_NAMES)[number];

/** What this process does. Background loops start only where `works` is true. */
export class ProcessRole {
  readonly servesApi: boolean;
  readonly works: boolean;

  constructor(readonly name: RoleName) {
    this.servesApi = name !== 'worker';
    this.works = name !== 'api';
  }
}
