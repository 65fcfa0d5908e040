// Asks with footnote/client, which retries safely and resumes its stream of events.
// FOOTNOTE_API_KEY=… node examples/client.js "QUESTION" [SCOPE]
import { Footnote } from 'footnote/client';

const [question = '', scope = 'public-engineering-docs'] = process.argv.slice(2);
const { FOOTNOTE_URL = 'http://127.0.0.1:3000', FOOTNOTE_API_KEY = '' } = process.env;

const footnote = new Footnote({ url: FOOTNOTE_URL, key: FOOTNOTE_API_KEY });
const { task, report } = await footnote.ask(
  { question, corpusScope: [scope] },
  { onEvent: ({ stage }) => console.error(`… ${stage}`) },
);

console.log(task.status);
for (const { text, citations } of report?.claims ?? []) {
  console.log(`${text} (${citations[0]?.documentId}:${citations[0]?.startLine})`);
}
