const ASKERS = ['asker', 'admin'];
const CURATORS = ['curator', 'admin'];
const REVIEWERS = ['reviewer', 'admin'];
const ADMINS = ['admin'];
const OPERATORS = ['operator'];
const MEMBERS = ['asker', 'curator', 'reviewer', 'admin'];
const KEEPERS = ['admin', 'operator'];
const EVALUATORS = ['curator', 'admin', 'operator'];
const WATCHERS = ['operator', 'monitor'];
const ANY_KEY = [...MEMBERS, ...WATCHERS];
export const CALLERS = ['nobody', 'visitor', ...ANY_KEY];
const ANYONE = CALLERS;
/** Anyone on the internet can become a visitor. */
const andVisitors = (callers: string[]) => [...callers, 'visitor'];

/** What an outsider gets when it sends the same request, with the project's own ids in it. */
export type Reach =
  /** It concerns no project. */
  | 'instance'
  /** It works on the outsider's own project, and tells nothing of this one. */
  | 'own project'
  /** 404 for another project's admin. */
  | 'named thing'
  /** 404 for another project's admin, and for another asker of this project. */
  | 'own task'
  /** 400 `UNSUPPORTED_CORPUS_SCOPE` for another project's admin. */
  | 'searched scope';

/**
 * Who may do what. A name is a REST operation id and the GraphQL field of that name, or an MCP tool
 * or resource, or a path outside the OpenAPI document. A new id in a path needs a value in estate.ts.
 */
export const RULES: Record<string, [allowed: string[], reach: Reach]> = {
  liveness: [ANYONE, 'instance'],
  readiness: [ANYONE, 'instance'],
  '/': [ANYONE, 'instance'],
  '/openapi.json': [ANYONE, 'instance'],
  '/docs': [ANYONE, 'instance'],
  '/console': [ANYONE, 'instance'],
  '/widget.js': [ANYONE, 'instance'],
  '/graphiql': [ANYONE, 'instance'],
  '/graphql': [andVisitors(ANY_KEY), 'instance'],
  '/admin/queues': [OPERATORS, 'instance'],

  caller: [andVisitors(ANY_KEY), 'own project'],
  createSignInLink: [ANY_KEY, 'own project'],
  createSession: [ANYONE, 'instance'],
  deleteSession: [ANY_KEY, 'own project'],
  createApiKey: [KEEPERS, 'own project'],
  apiKeys: [KEEPERS, 'own project'],
  revokeApiKey: [KEEPERS, 'named thing'],
  auditEntries: [KEEPERS, 'own project'],
  createProject: [OPERATORS, 'instance'],
  projects: [OPERATORS, 'instance'],

  corpora: [andVisitors(MEMBERS), 'own project'],
  corpus: [andVisitors(MEMBERS), 'named thing'],
  documents: [andVisitors(MEMBERS), 'named thing'],
  documentText: [andVisitors(MEMBERS), 'named thing'],
  documentExcerpt: [andVisitors(MEMBERS), 'named thing'],
  documentOriginal: [MEMBERS, 'named thing'],
  createOriginalLink: [MEMBERS, 'named thing'],
  corpusManifest: [CURATORS, 'own project'],
  corpusVersions: [CURATORS, 'named thing'],
  corpusVersion: [CURATORS, 'named thing'],
  erasures: [CURATORS, 'own project'],
  putDocument: [CURATORS, 'own project'],
  uploadDocuments: [CURATORS, 'own project'],
  publishCorpusVersion: [CURATORS, 'named thing'],
  restoreCorpusVersion: [CURATORS, 'named thing'],
  setAccessList: [CURATORS, 'named thing'],
  retireDocument: [CURATORS, 'named thing'],
  eraseDocument: [CURATORS, 'named thing'],
  reinstateDocument: [CURATORS, 'named thing'],
  deleteCorpus: [ADMINS, 'named thing'],

  createSource: [CURATORS, 'own project'],
  sources: [CURATORS, 'own project'],
  source: [CURATORS, 'named thing'],
  updateSource: [CURATORS, 'named thing'],
  syncSource: [CURATORS, 'named thing'],
  receivePush: [ANYONE, 'instance'],
  deleteSource: [CURATORS, 'named thing'],
  createIngestion: [CURATORS, 'own project'],
  addIngestionFiles: [CURATORS, 'named thing'],
  putIngestionFile: [CURATORS, 'named thing'],
  startIngestion: [CURATORS, 'named thing'],
  ingestions: [CURATORS, 'own project'],
  ingestion: [CURATORS, 'named thing'],
  ingestionFiles: [CURATORS, 'named thing'],

  modelReadiness: [MEMBERS, 'own project'],
  search: [ASKERS, 'searched scope'],
  createResearchTask: [andVisitors(ASKERS), 'searched scope'],
  researchTasks: [andVisitors(ASKERS), 'own project'],
  researchTask: [andVisitors(ASKERS), 'own task'],
  report: [andVisitors(ASKERS), 'own task'],
  runs: [ASKERS, 'own task'],
  taskEvents: [andVisitors(ASKERS), 'own task'],
  createStreamToken: [ASKERS, 'own task'],
  cancelResearchTask: [andVisitors(ASKERS), 'own task'],
  evidence: [ASKERS, 'own task'],
  signingKeys: [ANYONE, 'instance'],
  freshness: [ASKERS, 'own task'],
  renewResearchTask: [ASKERS, 'own task'],
  // Not even an admin rates another's answer.
  setFeedback: [andVisitors(['asker']), 'own task'],
  staleReports: [ASKERS, 'own project'],

  gaps: [CURATORS, 'named thing'],
  dismissGap: [CURATORS, 'named thing'],
  reopenGap: [CURATORS, 'named thing'],
  answerGap: [CURATORS, 'named thing'],
  askedQuestions: [CURATORS, 'named thing'],
  addFeedbackCase: [CURATORS, 'named thing'],
  usage: [CURATORS, 'named thing'],
  topQuestions: [CURATORS, 'named thing'],
  citedPages: [CURATORS, 'named thing'],
  uncitedPages: [CURATORS, 'named thing'],
  usageCsv: [CURATORS, 'named thing'],

  handoffs: [REVIEWERS, 'own project'],
  handoff: [REVIEWERS, 'named thing'],
  decideHandoff: [REVIEWERS, 'named thing'],
  rejection: [ASKERS, 'own task'],
  notes: [REVIEWERS, 'own project'],
  deleteNote: [REVIEWERS, 'named thing'],

  createWidget: [ADMINS, 'searched scope'],
  widgets: [ADMINS, 'own project'],
  setWidgetLimits: [ADMINS, 'named thing'],
  deleteWidget: [ADMINS, 'named thing'],
  createVisitorToken: [ANYONE, 'instance'],

  createWebhook: [ADMINS, 'own project'],
  webhooks: [ADMINS, 'own project'],
  deleteWebhook: [ADMINS, 'named thing'],
  pingWebhook: [ADMINS, 'named thing'],
  webhookDeliveries: [ADMINS, 'named thing'],
  redeliverWebhook: [ADMINS, 'named thing'],

  createRelease: [OPERATORS, 'instance'],
  releases: [OPERATORS, 'instance'],
  release: [OPERATORS, 'instance'],
  promoteRelease: [OPERATORS, 'instance'],
  rollBackRelease: [OPERATORS, 'instance'],
  releaseDecisions: [OPERATORS, 'instance'],
  releaseDecision: [OPERATORS, 'instance'],
  createSuite: [ADMINS, 'own project'],
  suites: [ADMINS, 'own project'],
  suite: [ADMINS, 'named thing'],
  suiteCases: [ADMINS, 'named thing'],
  addSuiteCase: [ADMINS, 'named thing'],
  requiredSuite: [ADMINS, 'named thing'],
  requireSuite: [ADMINS, 'named thing'],
  liftRequiredSuite: [ADMINS, 'named thing'],
  // Of a project's suite. An operator with no other role may run only the built-in one.
  createEvaluation: [CURATORS, 'searched scope'],
  evaluations: [EVALUATORS, 'own project'],
  evaluation: [EVALUATORS, 'named thing'],
  evaluationResults: [EVALUATORS, 'named thing'],
  replayResearchTask: [ASKERS, 'own task'],
  replay: [ASKERS, 'own task'],

  vault: [OPERATORS, 'instance'],
  vaultReceipts: [OPERATORS, 'instance'],
  vaultReceipt: [OPERATORS, 'instance'],
  vaultHolds: [OPERATORS, 'instance'],
  placeVaultHold: [OPERATORS, 'instance'],
  releaseVaultHold: [OPERATORS, 'instance'],
  vaultTombstones: [OPERATORS, 'instance'],
  createVaultTombstone: [OPERATORS, 'instance'],
  scrubVault: [OPERATORS, 'instance'],
  vaultCoverage: [OPERATORS, 'instance'],
  vaultGaps: [OPERATORS, 'instance'],
  backfillVault: [OPERATORS, 'instance'],
  vaultExclusions: [OPERATORS, 'instance'],
  createVaultExclusion: [OPERATORS, 'instance'],
  startRecovery: [OPERATORS, 'instance'],
  recoveries: [OPERATORS, 'instance'],
  recovery: [OPERATORS, 'instance'],
  recoveryItems: [OPERATORS, 'instance'],
  importRecovery: [OPERATORS, 'instance'],
  promoteRecovery: [OPERATORS, 'instance'],
  discardRecovery: [OPERATORS, 'instance'],
  recoveredReports: [ADMINS, 'own project'],
  recoveredReport: [ADMINS, 'named thing'],
  recoveredText: [ADMINS, 'named thing'],

  metrics: [WATCHERS, 'instance'],
  gauges: [WATCHERS, 'instance'],
  errorBudget: [WATCHERS, 'instance'],
  badTasks: [OPERATORS, 'instance'],
  taskClassification: [OPERATORS, 'instance'],
  sloReport: [WATCHERS, 'instance'],
  sloSeries: [WATCHERS, 'instance'],
  sloRules: [OPERATORS, 'instance'],
  addSloRule: [OPERATORS, 'instance'],
  reconcile: [OPERATORS, 'instance'],
  findings: [OPERATORS, 'instance'],

  '/.well-known/oauth-protected-resource': [ANYONE, 'instance'],
  '/mcp': [ASKERS, 'instance'],
  'tool ask': [ASKERS, 'searched scope'],
  'tool check_claim': [ASKERS, 'searched scope'],
  'tool search': [ASKERS, 'searched scope'],
  'tool list_scopes': [ASKERS, 'own project'],
  'tool read_section': [ASKERS, 'named thing'],
  'tool get_task': [ASKERS, 'own task'],
  'tool cancel_task': [ASKERS, 'own task'],
  'resource report': [ASKERS, 'own task'],
  'resource document': [ASKERS, 'named thing'],
};
