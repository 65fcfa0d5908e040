import { execute, graphql } from '../../api/graphql';
import { type Access, FIELDS, filled, itemsIn, labelsIn, type Values } from './source-fields';
import { type Source, UPDATE } from './sources.query';

const CREATE = graphql(`
  mutation CreateSource($input: CreateSourceInput!) {
    createSource(input: $input) {
      sourceId
      pushSecret
    }
  }
`);

/**
 * The push secrets of new sources by id, until their pages show them. The service gives each once.
 */
export const newPushSecrets = new Map<string, string>();

export function valuesOf({ url, scope, schedule, acl, labels, options }: Source): Values {
  const written = Object.entries(options).map(([name, value]) => [
    name,
    [value ?? []].flat().join('\n'),
  ]);
  const lines = Object.entries(labels).map((label) => label.join('='));
  const shared = { url, scope, schedule, acl: acl.join(', '), labels: lines.join('\n') };
  return { ...(Object.fromEntries(written) as Values), ...shared };
}

function settingsOf(values: Values, access: Access) {
  const { place, credentials, more } = FIELDS[access];
  return {
    url: values.url ?? '',
    schedule: values.schedule,
    labels: labelsIn(values.labels),
    options: filled(values, [...place, ...more]),
    credentials: filled(values, credentials),
    acl: itemsIn(values.acl, /[,，]/),
  };
}

/** With no groups, the source takes the list of its scope. Returns its id. */
export async function createSource(values: Values, access: Access): Promise<string> {
  const { acl, ...settings } = settingsOf(values, access);
  const kind = access === 'ssh' ? 'git' : access;
  const input = { ...settings, kind, scope: values.scope ?? '', acl: acl.length > 0 ? acl : null };
  const { sourceId, pushSecret } = (await execute(CREATE, { input })).createSource;
  if (pushSecret) newPushSecrets.set(sourceId, pushSecret);
  return sourceId;
}

/** Sends only what differs from `before`, so as not to undo another curator's edit. */
export async function editSource(
  before: Source,
  values: Values,
  access: Access,
  dropCredentials: boolean,
): Promise<string> {
  const { credentials, ...settings } = settingsOf(values, access);
  const earlier: Record<string, unknown> = settingsOf(valuesOf(before), access);
  const changes = Object.entries(settings).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(earlier[name]),
  );
  const replaces = dropCredentials || Object.keys(credentials).length > 0;
  const input = { ...Object.fromEntries(changes), ...(replaces && { credentials }) };
  return (await execute(UPDATE, { sourceId: before.sourceId, input })).updateSource.sourceId;
}
