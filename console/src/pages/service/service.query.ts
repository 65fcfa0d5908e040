import type { ResultOf } from 'gql.tada';
import { graphql } from '../../api/graphql';

const PERCENTILES = graphql(`
  fragment Spread on Percentiles {
    p50
    p95
    p99
  }
`);

const OBJECTIVE = graphql(`
  fragment Objective on Sli {
    target
    attained
    budget
    remaining
    burnRate1h
  }
`);

export const SERVICE = graphql(
  `
    query Service($period: String) {
      errorBudget {
        frozen
        reasons
        actionable {
          ...Objective
        }
        autonomous {
          ...Objective
        }
      }
      sloReport(period: $period) {
        tasks
        backlog {
          queued
          running
          needsHuman
        }
        latencies {
          queueWait {
            ...Spread
          }
          retrieval {
            ...Spread
          }
          planner {
            ...Spread
          }
          tools {
            ...Spread
          }
          artifactValidation {
            ...Spread
          }
          total {
            ...Spread
          }
        }
      }
      sloSeries(period: $period) {
        points {
          at
          budget
          remaining
          latencies {
            total {
              p50
              p95
            }
          }
          backlog {
            queued
            running
            needsHuman
          }
        }
      }
    }
  `,
  [PERCENTILES, OBJECTIVE],
);

export type Service = ResultOf<typeof SERVICE>;
