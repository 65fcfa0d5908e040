import { isDeepStrictEqual } from 'node:util';
import { Problem } from '../../common/problem.js';
import { defineSource } from '../../modules/sources/connectors/define-source.js';
import { isSameSource } from '../../modules/sources/same-source.js';
import type { Schema, ServiceClient } from '../client/index.js';
import { printNote } from '../output/index.js';

/**
 * Stores a source, and gives its first sync. Adding one again edits and syncs it, so the command
 * may be repeated with a better token, or in a script.
 */
export async function addSource(client: ServiceClient, body: Schema<'CreateSourceInput'>) {
  try {
    const source = await client.post('/v1/sources', { body });
    return { source, sync: source.activeSync };
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== 'SOURCE_EXISTS') throw error;
    const { scope, acl, labels, schedule, takeOver } = body;
    const definition = defineSource(body);
    const { credentials } = definition;
    const sources = await client.list('/v1/sources', { query: { scope } });
    const existing = sources.find((stored) => isSameSource(stored, definition));
    if (!existing) throw error;
    printNote(`The scope has this source already, as ${existing.name}.`);
    const path = { sourceId: existing.sourceId };
    const isGiven = body.credentials !== undefined || Object.keys(credentials).length > 0;
    const edit = { acl, labels, schedule, credentials: isGiven ? credentials : undefined };
    const options = { ...existing.options, ...body.options };
    const isChanged = !isDeepStrictEqual(options, { ...existing.options });
    const source = await client.patch('/v1/sources/{sourceId}', {
      path,
      body: { ...edit, options: isChanged ? options : undefined, paused: false },
    });
    // Such an edit queues a sync, after which a second would find nothing to report.
    if (isChanged && !takeOver && source.activeSync) return { source, sync: source.activeSync };
    return {
      source,
      sync: await client.post('/v1/sources/{sourceId}/syncs', { path, body: { takeOver } }),
    };
  }
}
