// Makes a service log every route that it registers, also those that no description lists.
import { subscribe } from 'node:diagnostics_channel';

subscribe('fastify.initialization', ({ fastify }) => {
  fastify.addHook('onRoute', ({ method, url }) => {
    for (const verb of [method].flat()) console.log(JSON.stringify({ route: url, method: verb }));
  });
});
