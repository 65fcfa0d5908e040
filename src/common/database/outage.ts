const NETWORK = /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH)$/;
/** Connection faults, exhausted resources, shutdowns, deadlocks and transactions cut short. */
const SQLSTATE = /^(08...|53...|57P0.|25P03|40001|40P01)$/;
const READ_ONLY = '25006';
const DRIVER =
  /Connection terminated|timeout exceeded when trying to connect|not queryable|already released/;

/** Whether the error means that Postgres is briefly unavailable, so that a retry may succeed. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = 'code' in error ? String(error.code) : '';
  const socketGone = code === 'ENOENT' && 'syscall' in error && error.syscall === 'connect';
  return (
    socketGone ||
    isReadOnly(error) ||
    NETWORK.test(code) ||
    SQLSTATE.test(code) ||
    DRIVER.test(error.message)
  );
}

/**
 * Whether a write reached a standby, as it does on a connection that stayed open through a
 * failover.
 */
export function isReadOnly(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === READ_ONLY;
}
