// Asks over REST with nothing but fetch.
// FOOTNOTE_API_KEY=… node examples/rest.js "QUESTION" [SCOPE]
const [question, scope = 'public-engineering-docs'] = process.argv.slice(2);
const { FOOTNOTE_URL = 'http://127.0.0.1:3000', FOOTNOTE_API_KEY } = process.env;

/** @param {string} path @param {{ method?: string, headers?: object, body?: string }} [init] */
async function call(path, init) {
  const headers = { authorization: `Bearer ${FOOTNOTE_API_KEY}`, ...init?.headers };
  const response = await fetch(FOOTNOTE_URL + path, { ...init, headers });
  const body = JSON.parse(await response.text());
  if (!response.ok) throw new Error(`${body.code}: ${body.detail}`);
  return body;
}

const submission = {
  method: 'POST',
  headers: {
    'content-type': 'application/json',
    'idempotency-key': crypto.randomUUID(),
    prefer: 'wait=30',
  },
  body: JSON.stringify({ question, corpusScope: [scope] }),
};

// The same idempotency key gives the same task, so sending it again just waits some more.
let task;
do task = await call('/v1/research-tasks', submission);
while (['queued', 'running', 'cancelling'].includes(task.status));

console.log(task.status);
const report = task.result && (await call(task.result.reportUrl));
for (const { text, citations } of report?.claims ?? []) {
  console.log(`${text} (${citations[0].documentId}:${citations[0].startLine})`);
}
