/** Like `Promise.all`, but it rejects only once all have ended, so that one index's fault stops no other. */
export async function finishAll<Result>(jobs: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(jobs);
  return Promise.all(jobs);
}
