import { Ajv, type JSONSchemaType } from 'ajv';
import { assertThat, BundleFault } from './bundle-fault.js';
import { type BundleFiles, textAt } from './bundle-files.js';

export const BUNDLE_VERSION = 1;

export const PAYLOAD = {
  task: 'data/task.json',
  request: 'data/request.json',
  events: 'data/events.json',
  runs: 'data/runs.json',
  trace: 'data/trace.json',
  releases: 'data/releases.json',
  tools: 'data/tool-receipts.json',
  handoffs: 'data/handoffs.json',
  report: 'data/report.json',
} as const;

export const documentPath = (documentVersion: string) => `data/documents/${documentVersion}.txt`;

const ajv = new Ajv();

/**
 * Makes a function that reads and validates one JSON file of the payload. Fields that the schema
 * does not name are allowed.
 */
export function payloadReader<Value>(path: string, schema: object): (files: BundleFiles) => Value {
  return (files) => {
    const value = parse(path, textAt(files, path));
    const fits = ajv.compile(schema as JSONSchemaType<Value>);
    assertThat(
      fits(value),
      'FILE_MALFORMED',
      `${ajv.errorsText(fits.errors, { dataVar: `${path}#` })}.`,
    );
    return value;
  };
}

function parse(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new BundleFault('FILE_MALFORMED', `${path} is not JSON.`);
  }
}
