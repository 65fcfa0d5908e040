/** Something that whoever started the process can put right. It is printed without a stack. */
export class OperatorError extends Error {}
