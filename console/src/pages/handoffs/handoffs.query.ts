import type { ResultOf } from 'gql.tada';
import { graphql } from '../../api/graphql';

export const HANDOFFS = graphql(`
  query Handoffs($status: String, $cursor: String) {
    page: handoffs(status: $status, cursor: $cursor) {
      items {
        handoffId
        taskId
        scopes
        status
        stateVersion
        reasonCode
        userGoal
        subject
        owner
        createdAt
        expiresAt
        withheld
        allowedDecisions
        decision
        decidedBy
        comment
        pendingAction {
          tool
          input
        }
        unknownEffects {
          tool
          token
          startedAt
        }
        trustedEvidenceRefs {
          scope
          documentId
          documentVersion
          startOffset
          endOffset
        }
      }
      nextCursor
    }
  }
`);

export type Handoff = ResultOf<typeof HANDOFFS>['page']['items'][number];
