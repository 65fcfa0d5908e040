import { fileURLToPath } from 'node:url';
import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';

const CONSOLE_DIRECTORY = fileURLToPath(new URL('../../console/', import.meta.url));

const BASE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

/** What each page adds to the base content security policy. */
const PAGE_POLICIES = {
  // With no trusted type to be had, the browser refuses to turn any string into markup.
  console: [
    "style-src 'self'",
    "img-src 'self'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ],
  // GraphiQL writes style elements, and its style sheet has its fonts and images inline.
  graphiql: ["style-src 'self' 'unsafe-inline'", "img-src 'self' data:", 'font-src data:'],
};

/** Serves the web console and GraphiQL. Both are static files that call the public API. */
@Module({})
export class ConsoleModule implements OnModuleInit {
  constructor(private readonly http: HttpAdapterHost<FastifyAdapter>) {}

  onModuleInit(): void {
    void this.http.httpAdapter.getInstance().register(servePages);
  }
}

async function servePages(scope: FastifyInstance): Promise<void> {
  scope.addHook('onRoute', (route) => {
    route.config = { ...route.config, public: true };
  });
  await scope.register(import('@fastify/static'), {
    root: `${CONSOLE_DIRECTORY}assets`,
    prefix: '/console/assets/',
    wildcard: false,
  });
  for (const [page, policy] of Object.entries(PAGE_POLICIES)) {
    const headers = {
      'content-security-policy': [...BASE_POLICY, ...policy].join('; '),
      'referrer-policy': 'no-referrer',
    };
    scope.get(`/${page}`, (_request, reply) =>
      reply.headers(headers).sendFile(`${page}.html`, CONSOLE_DIRECTORY),
    );
    // Addresses are relative, here and in the pages, so a proxy may put a prefix before them.
    scope.get(`/${page}/`, (_request, reply) => reply.redirect(`../${page}`));
  }
  scope.get('/', (_request, reply) => reply.redirect('console'));
}
