const typescript = {
  transform: { '\\.ts$': '@swc/jest' },
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
};

export default {
  testTimeout: 120_000,
  projects: [{ ...typescript, displayName: 'unit', testMatch: ['<rootDir>/src/**/*.spec.ts'] }],
};
