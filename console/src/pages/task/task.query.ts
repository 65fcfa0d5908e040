import type { ResultOf } from 'gql.tada';
import { graphql } from '../../api/graphql';

const CITATION = graphql(`
  fragment Cited on Citation {
    scope
    documentId
    documentVersion
    startOffset
    endOffset
    quote
    title
    headings
    startLine
    endLine
    page
    url
    labels
    ocr
  }
`);

export const TASK = graphql(
  `
    query Task($taskId: ID!) {
      researchTask(taskId: $taskId) {
        taskId
        question
        subject
        followUpTo
        supersedes
        supersededBy
        feedback {
          rating
          comment
        }
        status
        stage
        version
        attempt
        createdAt
        corpora {
          scope
        }
        error {
          code
          message
        }
        result {
          availability
        }
        report {
          runId
          status
          verdict
          confidence
          confidenceLevel
          answer
          answerMarkdown
          degradations
          limitations
          claims {
            claimId
            text
            citations {
              ...Cited
            }
          }
          leads {
            ...Cited
          }
        }
        freshness {
          stale
          citations {
            state
            before {
              quote
            }
            after {
              quote
            }
          }
        }
      }
    }
  `,
  [CITATION],
);

export type Task = NonNullable<ResultOf<typeof TASK>['researchTask']>;
export type Report = NonNullable<Task['report']>;
export type Citation = ResultOf<typeof CITATION>;
