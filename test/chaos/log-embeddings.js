// Preloaded into workers. It logs each chunk that is sent to a model, and again when it is stored.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

function log(msg, attempts) {
  const line = `${JSON.stringify({ msg, attempts, at: Date.now() })}\n`;
  if (attempts.length > 0) writeSync(process.stderr.fd, line);
}

if (isMainThread) {
  const dense = '../../dist/src/modules/retrieval/dense';
  const { ChunkEmbedder } = await import(`${dense}/chunk-embedder.js`);
  const { StoredVectors } = await import(`${dense}/stored-vectors.js`);
  const { vectorsOf } = ChunkEmbedder.prototype;
  const { save } = StoredVectors.prototype;
  const attemptsOf = (chunks) => chunks.flatMap(({ attempt }) => attempt ?? []);

  ChunkEmbedder.prototype.vectorsOf = function (target, chunks) {
    for (const chunk of chunks) {
      const text = `${target.model.model} ${chunk.contentSha256}`;
      chunk.attempt = { text, pid: process.pid, startedAt: Date.now() };
    }
    log('Embedding started', attemptsOf(chunks));
    return vectorsOf.call(this, target, chunks);
  };
  StoredVectors.prototype.save = async function (tx, projectId, space, chunks) {
    await save.call(this, tx, projectId, space, chunks);
    log('Embedding stored', attemptsOf(chunks));
  };
}
