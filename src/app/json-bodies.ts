import { isUtf8 } from 'node:buffer';
import type { FastifyInstance } from 'fastify';
import { Problem } from '../common/problem.js';

const NOT_UTF_8 = 'The body is not in UTF-8, as JSON must be. Convert it, and send it again.';

/** A body is JSON in UTF-8, unless its route says otherwise. */
export function readJsonBodies(server: FastifyInstance): void {
  // `fetch` sends a string as text/plain by default. Without this parser, a 415 names the right
  // header.
  server.removeContentTypeParser('text/plain');

  // Left to itself, Fastify would garble a question from a terminal that is set to GBK.
  const parse = server.getDefaultJsonParser('error', 'error');
  server.addContentTypeParser<Buffer>(
    'application/json',
    { parseAs: 'buffer' },
    (request, bytes, done) => {
      if (isUtf8(bytes)) void parse(request, bytes.toString(), done);
      else done(Problem.invalid(NOT_UTF_8));
    },
  );

  server.addHook('onRequest', ({ method, headers }, _reply, done) => {
    // Many clients label every request as JSON, even one with no body, such as a cancellation.
    const isEmpty = !headers['transfer-encoding'] && !Number(headers['content-length']);
    if (isEmpty && method !== 'PUT') delete headers['content-type'];
    done();
  });
}
