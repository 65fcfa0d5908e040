import { availableParallelism } from 'node:os';

const typescript = {
  transform: { '\\.ts$': '@swc/jest' },
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  modulePathIgnorePatterns: ['<rootDir>/dist/'],
};

const deployed = {
  ...typescript,
  globalSetup: '<rootDir>/test/support/shared-postgres.js',
  globalTeardown: '<rootDir>/test/support/shared-postgres-teardown.js',
};

export default {
  testTimeout: 180_000,
  // Suites mostly wait on the processes that they start, so two fit even on two cores.
  maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
  projects: [
    {
      ...typescript,
      displayName: 'unit',
      setupFilesAfterEnv: ['<rootDir>/test/support/require-esm.js'],
      testMatch: [
        '<rootDir>/{src,console,bench,training}/**/*.spec.ts',
        '<rootDir>/scripts/*.spec.ts',
      ],
    },
    { ...deployed, displayName: 'e2e', testMatch: ['<rootDir>/test/e2e/**/*.e2e-spec.ts'] },
    {
      ...deployed,
      displayName: 'full',
      setupFilesAfterEnv: ['<rootDir>/test/support/require-esm.js'],
      testMatch: ['<rootDir>/test/full/**/*.full-spec.ts'],
    },
  ],
};
