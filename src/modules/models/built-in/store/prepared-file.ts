import { createHash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import type { PreparedModel } from '../inference/prepare-model.js';

// The file holds the SHA-256 of the rest, the description's length, the description and the graph.
const DIGEST_BYTES = 32;
const LENGTH_BYTES = 4;

/** The file appears whole or not at all. */
export function writePrepared(path: string, { description, graph }: PreparedModel): void {
  const json = Buffer.from(JSON.stringify(description));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(json.length);
  const digest = createHash('sha256').update(length).update(json).update(graph).digest();
  const draft = openSync(`${path}.part`, 'w');
  try {
    for (const part of [digest, length, json, graph]) writeFileSync(draft, part);
    fsyncSync(draft);
  } finally {
    closeSync(draft);
  }
  renameSync(`${path}.part`, path);
}

/** Null if the file is gone or damaged. */
export function readPrepared(path: string): PreparedModel | null {
  if (!existsSync(path)) return null;
  const file = readFileSync(path);
  const body = file.subarray(DIGEST_BYTES);
  const digest = createHash('sha256').update(body).digest();
  if (!digest.equals(file.subarray(0, DIGEST_BYTES))) return null;
  const graphStart = LENGTH_BYTES + body.readUInt32LE();
  const json = body.toString('utf8', LENGTH_BYTES, graphStart);
  return {
    description: JSON.parse(json) as PreparedModel['description'],
    graph: body.subarray(graphStart),
  };
}
