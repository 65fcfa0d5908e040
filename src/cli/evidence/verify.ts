import type { KeyObject } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { OCR_NOTE } from '../../common/answers/index.js';
import { OperatorError } from '../../common/operator-error.js';
import { decodeText } from '../../modules/parsing/decoding.js';
import { BundleFault } from '../../modules/evidence-bundles/format/bundle-fault.js';
import { unzipBundle } from '../../modules/evidence-bundles/format/bundle-zip.js';
import { keysIn } from '../../modules/evidence-bundles/format/signature.js';
import {
  type Attestation,
  verifyBundle,
} from '../../modules/evidence-bundles/format/verify-bundle.js';
import {
  fields,
  type JsonOption,
  oneLine,
  printJson,
  printResult,
  style,
} from '../output/index.js';

export interface VerifyOptions extends JsonOption {
  keys: string;
}

export async function verify(bundle: string, options: VerifyOptions): Promise<void> {
  const trusted = await readKeys(options.keys);
  try {
    const attestation = verifyBundle(await unzipBundle(bundle), trusted);
    printResult(options, { valid: true, ...attestation }, describe);
  } catch (error) {
    if (!(error instanceof BundleFault)) throw error;
    if (options.json) printJson({ valid: false, reason: error.code, fault: error.message });
    throw new OperatorError(`The bundle does not hold. ${oneLine(error.message)} (${error.code})`);
  }
}

async function readKeys(file: string): Promise<KeyObject[]> {
  try {
    const keys = keysIn(JSON.parse(decodeText(await readFile(file))));
    if (keys.length > 0) return keys;
    throw new Error('It is not a key set with an Ed25519 key');
  } catch (error) {
    throw new OperatorError(
      `Cannot use ${file}: ${oneLine((error as Error).message)}. Save the service's /.well-known/jwks.json as it comes.`,
    );
  }
}

function describe({ checked, ...attested }: Attestation): string {
  const summary = fields({
    task: attested.taskId,
    ended: `${attested.status} at ${attested.endedAt}`,
    question: attested.question,
    answer: attested.answer,
    release: attested.releaseId,
    'gate decision': attested.decisionId,
    'signed by': attested.keyId,
    checked: `files: ${checked.files}, events: ${checked.events}, citations: ${checked.citations}`,
  });
  const notes = attested.ocr ? [style.dim(`Note: ${OCR_NOTE}`)] : [];
  return [style.green('The bundle holds.'), summary, ...notes].join('\n\n');
}
