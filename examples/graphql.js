// Asks over GraphQL, and follows the task with a subscription.
// FOOTNOTE_API_KEY=… node examples/graphql.js "QUESTION" [SCOPE]
import { createClient } from 'graphql-sse';

const [question, scope = 'public-engineering-docs'] = process.argv.slice(2);
const { FOOTNOTE_URL = 'http://127.0.0.1:3000', FOOTNOTE_API_KEY } = process.env;
const headers = { authorization: `Bearer ${FOOTNOTE_API_KEY}` };

/** @param {string} query @param {object} variables */
async function execute(query, variables) {
  const response = await fetch(`${FOOTNOTE_URL}/graphql`, {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = JSON.parse(await response.text());
  if (errors) throw new Error(`${errors[0].extensions.code}: ${errors[0].message}`);
  return data;
}

const {
  createResearchTask: { taskId },
} = await execute(
  `mutation ($input: CreateResearchTaskInput!, $key: String!) {
    createResearchTask(input: $input, idempotencyKey: $key) { taskId }
  }`,
  { input: { question, corpusScope: [scope] }, key: crypto.randomUUID() },
);

const events = createClient({ url: `${FOOTNOTE_URL}/graphql/stream`, headers }).iterate({
  query: 'subscription ($taskId: ID!) { taskEvents(taskId: $taskId) { stage } }',
  variables: { taskId },
});
for await (const { data } of events) {
  const { stage } = /** @type {{ taskEvents: { stage: string } }} */ (data).taskEvents;
  console.error(`… ${stage}`);
  if (stage === 'waiting') break;
}

const { researchTask: task } = await execute(
  `query ($taskId: ID!) {
    researchTask(taskId: $taskId) { status report { claims { text citations { documentId startLine } } } }
  }`,
  { taskId },
);
console.log(task.status);
for (const { text, citations } of task.report?.claims ?? []) {
  console.log(`${text} (${citations[0].documentId}:${citations[0].startLine})`);
}
