import { channel, subscribe } from 'node:diagnostics_channel';
import type { Problem } from '../problem.js';

const problems = channel('footnote:problem');

/** GraphQL and MCP send their errors in a 200, so statuses alone would not count them. */
export function announceProblem(problem: Problem): void {
  problems.publish(problem);
}

export function onProblem(listener: (problem: Problem) => void): void {
  subscribe(problems.name, (problem) => listener(problem as Problem));
}
