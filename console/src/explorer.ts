// The page at /graphiql. GraphiQL and React are globals here, loaded as their makers built them.
import { createClient, type RequestParams } from 'graphql-sse';
import { storageWithoutHeaders } from './api/explorer-storage';
import { authorization } from './api/session';

declare const React: { createElement(component: unknown, props: object): unknown };
declare const ReactDOM: { createRoot(node: Element | null): { render(element: unknown): void } };
declare const GraphiQL: unknown;

const WELCOME = `# This page uses your console session.
# Without one, put this under Headers:
# {"Authorization": "Bearer KEY"}

mutation Ask {
  createResearchTask(
    input: {
      question: "What happens when a job runs out of retries?"
      corpusScope: ["public-engineering-docs"]
    }
    idempotencyKey: "change-me-for-each-question"
    waitSeconds: 30
  ) {
    taskId
    status
    report {
      claims {
        text
        citations {
          documentId
          startLine
          quote
        }
      }
    }
  }
}
`;

interface Operation {
  query: string;
  operationName?: string | null;
}

interface Editors {
  headers?: Record<string, string>;
  documentAST?: { definitions: { operation?: string; name?: { value: string } }[] };
}

/** A refusal's reason is in its body, which graphql-sse reads only as the event of a stream. */
function subscribe(request: RequestParams, headers: Headers) {
  return createClient({
    url: 'graphql/stream',
    headers: Object.fromEntries(headers),
    retryAttempts: 0,
    async fetchFn(url: string, init: RequestInit) {
      const response = await fetch(url, init);
      if (response.ok) return response;
      const body = await response.text();
      const result = body.startsWith('{')
        ? JSON.stringify(JSON.parse(body))
        : JSON.stringify({ errors: [{ message: `The server answered ${response.status}.` }] });
      return new Response(`event: next\ndata: ${result}\n\nevent: complete\ndata:\n\n`);
    },
  }).iterate(request);
}

async function fetcher({ operationName, ...operation }: Operation, editors: Editors = {}) {
  const request = { ...operation, operationName: operationName ?? undefined };
  const headers = new Headers(authorization());
  for (const [name, value] of Object.entries(editors.headers ?? {})) headers.set(name, value);

  const subscribes = editors.documentAST?.definitions.some(
    ({ operation, name }) => operation === 'subscription' && name?.value === request.operationName,
  );
  if (subscribes) return subscribe(request, headers);
  headers.set('content-type', 'application/json');
  const response = await fetch('graphql', {
    method: 'POST',
    headers,
    body: JSON.stringify(request),
  });
  return response.json() as Promise<unknown>;
}

ReactDOM.createRoot(document.getElementById('graphiql')).render(
  React.createElement(GraphiQL, {
    fetcher,
    defaultQuery: WELCOME,
    storage: storageWithoutHeaders(),
  }),
);
