// Preloaded into workers to show that the checker can fail: a run that lost its lease writes on.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  const { sql } = await import('../../dist/src/common/database/index.js');
  const { ArtifactStore } = await import('../../dist/src/modules/artifacts/index.js');
  const { Run } = await import('../../dist/src/modules/runner/run.js');
  const { TaskTransitions } = await import('../../dist/src/modules/tasks/index.js');
  const { applyAll } = TaskTransitions.prototype;
  const { write } = ArtifactStore.prototype;

  Run.prototype.interrupt = () => undefined;
  ArtifactStore.prototype.write = function (tx, reports) {
    return write.call(this, tx, reports, () => sql`true`);
  };
  TaskTransitions.prototype.applyAll = async function (tx, moves, options) {
    const ends = moves.every(({ next }) => next.artifactSha256);
    if (options.lease !== 'live' || !ends) return applyAll.call(this, tx, moves, options);
    const unfenced = [];
    for (const move of moves) {
      const version = (await this.lock(tx, move.task.id)).version + 1;
      const event = { ...move.event, version, data: { ...move.event.data, version } };
      unfenced.push({ ...move, next: { ...move.next, version }, event });
    }
    return applyAll.call(this, tx, unfenced, {});
  };
}
