import type { ResultOf } from 'gql.tada';
import { graphql } from '../../api/graphql';

/** A project has at most 50, so one page holds them all. */
export const WIDGETS = graphql(`
  query Widgets {
    widgets(limit: 100) {
      items {
        widgetId
        scopes
        origins
        limits {
          dailyBudget
        }
        questionsToday
        retentionDays
        createdAt
      }
    }
  }
`);

export type Widget = ResultOf<typeof WIDGETS>['widgets']['items'][number];

export const CREATE_WIDGET = graphql(`
  mutation CreateWidget($input: CreateWidgetInput!) {
    createWidget(input: $input) {
      widgetId
    }
  }
`);

export const SET_BUDGET = graphql(`
  mutation SetBudget($widgetId: ID!, $dailyBudget: Int!) {
    setWidgetLimits(widgetId: $widgetId, input: { dailyBudget: $dailyBudget }) {
      widgetId
    }
  }
`);

export const DELETE_WIDGET = graphql(`
  mutation DeleteWidget($widgetId: ID!) {
    deleteWidget(widgetId: $widgetId) {
      widgetId
    }
  }
`);
