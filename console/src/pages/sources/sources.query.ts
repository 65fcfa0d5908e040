import type { FragmentOf } from 'gql.tada';
import { graphql } from '../../api/graphql';

export const REFRESH_MS = 2000;

const SYNC = graphql(`
  fragment Sync on Ingestion @_unmask {
    ingestionId
    trigger
    status
    versionStatus
    step
    done
    total
    counts {
      added
      changed
      retired
      unchanged
      erased
      skipped
      failed
    }
    gitCommit
    error {
      code
      message
    }
    createdAt
    finishedAt
  }
`);

const SOURCE = graphql(
  `
    fragment Listed on Source @_unmask {
      sourceId
      scope
      name
      kind
      url
      options {
        include
        exclude
        baseUrl
        branch
        folder
        hostKey
        endpoint
        region
      }
      credentials
      labels
      acl
      schedule
      paused
      nextSyncAt
      lastSuccessAt
      activeSync {
        ...Sync
      }
      lastSync {
        ...Sync
      }
    }
  `,
  [SYNC],
);

export type Sync = FragmentOf<typeof SYNC>;
export type Source = FragmentOf<typeof SOURCE>;

export const SOURCES = graphql(
  `
    query Sources($cursor: String) {
      page: sources(cursor: $cursor, limit: 25) {
        items {
          ...Listed
        }
        nextCursor
      }
    }
  `,
  [SOURCE],
);

export const SOURCE_AND_SYNCS = graphql(
  `
    query SourceAndSyncs($sourceId: ID!) {
      source(sourceId: $sourceId) {
        ...Listed
      }
      ingestions(sourceId: $sourceId, limit: 20) {
        items {
          ...Sync
        }
      }
    }
  `,
  [SOURCE, SYNC],
);

export const UPDATE = graphql(`
  mutation UpdateSource($sourceId: ID!, $input: UpdateSourceInput!) {
    updateSource(sourceId: $sourceId, input: $input) {
      sourceId
      pushSecret
    }
  }
`);

export const SYNC_NOW = graphql(`
  mutation SyncSource($sourceId: ID!, $input: SyncSourceInput!) {
    syncSource(sourceId: $sourceId, input: $input) {
      ingestionId
    }
  }
`);
