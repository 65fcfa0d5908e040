import type { HttpTool } from '../bundle/http-tool.js';
import type { PolicyBundle } from '../bundle/policy-bundle.js';

/** Runs inside the service, under the asker's own access, so its input goes nowhere else. */
type BuiltInTool = Pick<
  HttpTool,
  | 'version'
  | 'description'
  | 'capability'
  | 'needsConfirmation'
  | 'inputSchema'
  | 'maxInputBytes'
  | 'costPerCall'
> & { url: null } & (
    { effectful: false; name: 'search' | 'read' } | { effectful: true; name: 'memory.write' }
  );

export type Tool = BuiltInTool | HttpTool;

const singleStringSchema = (name: string, description: string, maxLength: number) => ({
  type: 'object',
  properties: { [name]: { type: 'string', description, minLength: 1, maxLength } },
  required: [name],
  additionalProperties: false,
});

const BUILT_IN = { version: '1', url: null, maxInputBytes: 16 * 1024, costPerCall: 0 };
const READ_ONLY = {
  capability: 'corpus.read',
  effectful: false,
  needsConfirmation: false,
} as const;

const BUILT_IN_TOOLS: BuiltInTool[] = [
  {
    ...BUILT_IN,
    ...READ_ONLY,
    name: 'search',
    description: 'Search the documents again, in other words. What it finds joins the evidence.',
    inputSchema: singleStringSchema('query', 'Keywords or a question.', 500),
  },
  {
    ...BUILT_IN,
    ...READ_ONLY,
    name: 'read',
    description: 'Add the text just before and after a passage to the evidence.',
    inputSchema: singleStringSchema('chunkId', 'The id of a passage in the evidence.', 200),
  },
  {
    ...BUILT_IN,
    name: 'memory.write',
    description: 'Save a note for later questions, only if the asker asks for that.',
    capability: 'memory.write',
    effectful: true,
    needsConfirmation: true,
    inputSchema: singleStringSchema('note', 'What to remember.', 1000),
  },
];

export function toolsOf(bundle: PolicyBundle): Tool[] {
  const builtIn = BUILT_IN_TOOLS.map((tool) =>
    tool.name === 'memory.write'
      ? { ...tool, needsConfirmation: bundle.confirmMemoryWrites }
      : tool,
  );
  return [...builtIn, ...bundle.tools];
}

export function findTool(bundle: PolicyBundle, name: string): Tool | undefined {
  return toolsOf(bundle).find((tool) => tool.name === name);
}
