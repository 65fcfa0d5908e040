import { channel, subscribe } from 'node:diagnostics_channel';
import type { Problem } from '../problem.js';

const problems = channel('footnote:problem');

/**
 * Reports a problem to the metrics. GraphQL and MCP send errors in a 200, so statuses would miss
 * them.
 */
export function publishProblem(problem: Problem): void {
  problems.publish(problem);
}

export function onProblem(listener: (problem: Problem) => void): void {
  subscribe(problems.name, (problem) => listener(problem as Problem));
}
