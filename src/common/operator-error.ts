/** An error that the operator can fix, such as a bad setting. It is printed without a stack. */
export class OperatorError extends Error {}
