/** Comments, strings, brackets, and an empty match before each empty line and at the end. */
const SCRIPT_TOKEN =
  /\/\*[^]*?(?:\*\/|$)|(?<=\s)\/\/.*|(?<!\w)(["'])(?:\\.|(?!\1)[^\\\n]){0,2000}\1|`(?:\\[^]|[^\\`]){0,20000}`|[{}()[\]]|(?=\n[ \t]*\n|$)/g;
const ATTRIBUTE = /\s*(?:[\w:.-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>{}=/]+|(?=\{)))?|(?=\{))/y;

/** Finds where pieces of JavaScript end. */
export class ScriptEnds {
  /**
   * Scanning stops after this many unterminated pieces, since each one costs the rest of the text.
   */
  private failuresLeft = 8;
  /** The last comment end that was found, so that many openings before it cost one search. */
  private commentEnd = 0;

  constructor(private readonly text: string) {}

  endOfComment(from: number): number | undefined {
    if (from > this.commentEnd - 2) {
      this.commentEnd = endOfMatch(this.text, /\*\//g, from) ?? Infinity;
    }
    if (this.commentEnd === Infinity) return undefined;
    return endOfMatch(this.text, /\s{0,80}\}/y, this.commentEnd);
  }

  /** An import or export ends at the first empty line outside all brackets. */
  endOfModule(from: number): number | undefined {
    return this.scan(from, '');
  }

  endOfBrackets(from: number): number | undefined {
    return this.scan(from, '}');
  }

  endOfAttributes(from: number): number {
    for (let at = from; ;) {
      const end = endOfMatch(this.text, ATTRIBUTE, at);
      const next = end && this.text[end] === '{' ? this.endOfBrackets(end) : end;
      if (!next) return at;
      at = next;
    }
  }

  private scan(from: number, last: string): number | undefined {
    if (this.failuresLeft <= 0) return undefined;
    let depth = 0;
    SCRIPT_TOKEN.lastIndex = from;
    for (let match; (match = SCRIPT_TOKEN.exec(this.text));) {
      const [token] = match;
      if (/^[{([]$/.test(token)) depth++;
      else if (/^[})\]]$/.test(token)) depth--;
      if (depth <= 0 && token === last) return SCRIPT_TOKEN.lastIndex;
      if (!token) SCRIPT_TOKEN.lastIndex++;
    }
    this.failuresLeft--;
    return undefined;
  }
}

export function endOfMatch(text: string, pattern: RegExp, from: number): number | undefined {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}
