/** Far more than the settings that open a script. */
const HEADER_BYTES = 4096;

/** The script that `pg_restore` prints, made fit for every server that Footnote supports. */
export async function* portableScript(script: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let header: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of script) {
    if (!header) yield chunk;
    else if ((header = Buffer.concat([header, chunk])).length >= HEADER_BYTES) {
      yield patchHeader(header);
      header = undefined;
    }
  }
  if (header) yield patchHeader(header);
}

/**
 * Postgres 17 brought `transaction_timeout`, and its `pg_restore` sets it whatever the server. The
 * other settings must end with the transaction, since a pooler hands the session to the service.
 */
function patchHeader(header: Buffer): Buffer {
  const script = header
    .toString('latin1')
    .replace(/^SET statement_timeout[^]*?\n\n/m, (settings) =>
      settings
        .replace('SET transaction_timeout = 0;\n', '')
        .replace(/^SET /gm, 'SET LOCAL ')
        .replace("'search_path', '', false", "'search_path', '', true"),
    );
  return Buffer.from(script, 'latin1');
}
