const QUOTES_READ = 3;

/** Gives a test of whether a quote from a document answers a labelled question. */
export function graderOf({ doc, answers, must = [] }) {
  const sources = [doc].flat();
  const [anyOf, allOf] = [answers.map(patternOf), must.map(patternOf)];
  return (documentId, quote) => {
    if (!sources.includes(documentId)) return false;
    const text = quote().normalize('NFKC');
    const holds = (pattern) => pattern.test(text);
    return (anyOf.length === 0 || anyOf.some(holds)) && allOf.every(holds);
  };
}

/** The same for one unit, which may hold only a part of an answer that runs over several. */
export function partGraderOf({ doc, answers, must = [] }) {
  return graderOf({ doc, answers: answers.length > 0 ? answers : must });
}

/** Whether the first three of some `{ documentId, quote }`, as far as they are read, answer it. */
export function isRight(item, citations) {
  const answers = graderOf(item);
  let budget = lengthRead(item);
  return citations.slice(0, QUOTES_READ).some(({ documentId, quote }) => {
    const read = [...quote].slice(0, budget);
    budget -= read.length;
    return answers(documentId, () => read.join(''));
  });
}

/** A reader takes in 600 characters, half as many of a Chinese page, and more of a procedure. */
function lengthRead({ question, kind }) {
  const isChinesePage = /\p{sc=Han}/u.test(question) !== (kind === 'cross');
  return (isChinesePage ? 300 : 600) * (kind === 'howto' ? 2.5 : 1);
}

/** Ignores spacing, and does not find 64 inside 1640. */
function patternOf(answer) {
  const characters = [...answer.normalize('NFKC').replace(/\s+/g, '')];
  const body = characters.map((each) => each.replace(/[\\^$.*+?()[\]{}|]/, '\\$&')).join('\\s*');
  const before = /\d/.test(characters[0]) ? '(?<!\\d)' : '';
  const after = /\d/.test(characters.at(-1)) ? '(?!\\d)' : '';
  return new RegExp(before + body + after);
}
