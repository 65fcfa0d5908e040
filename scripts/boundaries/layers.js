/** A module may import only those before it: in an earlier layer, or earlier in its own. */
const LAYERS = {
  Platform: ['audit', 'auth', 'outbox', 'policy', 'models'],
  Knowledge: ['parsing', 'corpus', 'sources', 'retrieval'],
  Answering: ['grounding', 'planners', 'vault', 'artifacts', 'tasks', 'tools', 'handoff', 'runner'],
  Records: ['evidence-bundles', 'freshness', 'insights', 'webhooks'],
  'Operation and access': [
    'slo',
    'reconciliation',
    'vault-recovery',
    'release-gate',
    'widgets',
    'mcp',
  ],
};

export const MODULE_ORDER = Object.values(LAYERS).flat();

export const layerOf = (module) =>
  Object.keys(LAYERS).find((name) => LAYERS[name].includes(module));

export const moduleOf = (path) => /^modules\/([^/]+)\//.exec(path)?.[1];
