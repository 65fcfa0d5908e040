// Preloaded into workers to show that the checker can fail: a run that lost its lease writes on.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  const { sql } = await import('../../dist/src/common/database/index.js');
  const { ArtifactStore } = await import('../../dist/src/modules/artifacts/index.js');
  const { Run } = await import('../../dist/src/modules/runner/run.js');
  const { TaskTransitions } = await import('../../dist/src/modules/tasks/index.js');
  const { apply } = TaskTransitions.prototype;
  const { write } = ArtifactStore.prototype;

  Run.prototype.interrupt = () => undefined;
  ArtifactStore.prototype.write = function (tx, projectId, report) {
    return write.call(this, tx, projectId, report, sql`true`);
  };
  TaskTransitions.prototype.apply = async function (tx, task, move, options = {}) {
    if (options.lease !== 'live') return apply.call(this, tx, task, move, options);
    const { version } = await this.lock(tx, task.id);
    return apply.call(this, tx, { ...task, version }, move, { ...options, lease: undefined });
  };
}
