import type { ResultOf } from 'gql.tada';
import { graphql } from '../../api/graphql';

export const GAPS = graphql(`
  query Gaps($scope: String!, $status: String, $cursor: String) {
    page: gaps(scope: $scope, status: $status, cursor: $cursor) {
      items {
        gapId
        status
        count
        questions
        unanswered
        doubtful
        unhelpful
        lastAskedAt
        nearestSection {
          scope
          documentId
          documentVersion
          startOffset
          endOffset
          title
          headings
        }
      }
      nextCursor
    }
  }
`);

export const QUESTIONS = graphql(`
  query AskedQuestions($scope: String!, $gapId: ID, $rating: String, $cursor: String) {
    page: askedQuestions(scope: $scope, gapId: $gapId, rating: $rating, cursor: $cursor) {
      items {
        taskId
        question
        outcome
        answer
        askedAt
        feedback {
          rating
          comment
        }
      }
      nextCursor
    }
  }
`);

export const DISMISS = graphql(`
  mutation DismissGap($scope: String!, $gapId: ID!) {
    dismissGap(scope: $scope, gapId: $gapId) {
      status
    }
  }
`);

export const REOPEN = graphql(`
  mutation ReopenGap($scope: String!, $gapId: ID!) {
    reopenGap(scope: $scope, gapId: $gapId) {
      status
    }
  }
`);

export const ANSWER = graphql(`
  mutation AnswerGap($scope: String!, $gapId: ID!, $input: AnswerGapInput!) {
    answerGap(scope: $scope, gapId: $gapId, input: $input) {
      documentId
      warnings
    }
  }
`);

export const ADD_CASE = graphql(`
  mutation AddFeedbackCase($scope: String!, $taskId: ID!, $input: FeedbackCaseInput!) {
    addFeedbackCase(scope: $scope, taskId: $taskId, input: $input) {
      name
      cases
    }
  }
`);

export type Gap = ResultOf<typeof GAPS>['page']['items'][number];
export type AskedQuestion = ResultOf<typeof QUESTIONS>['page']['items'][number];
