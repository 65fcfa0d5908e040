import { answerOf } from '../dist/src/modules/planners/extractive/answer.js';
import { packEvidence } from '../dist/src/modules/retrieval/ranking/pack-evidence.js';
import { toEvidence } from '../dist/src/modules/retrieval/ranking/to-evidence.js';

const QUOTES_READ = 3;
const MAX_CHUNKS = 6;

/** Gives a test of whether a quote from a document answers a labelled question. */
export function judgeOf({ doc, answers, must = [] }) {
  const sources = [doc].flat();
  const [anyOf, allOf] = [answers.map(patternOf), must.map(patternOf)];
  return (documentId, quote) => {
    if (!sources.includes(documentId)) return false;
    const text = quote().normalize('NFKC');
    return anyOf.some((each) => each.test(text)) && allOf.every((each) => each.test(text));
  };
}

/** The quotes that the extractive planner would give, however low its confidence. */
export function quotesOf(set, question, ranking) {
  const packed = packEvidence(ranking, MAX_CHUNKS);
  const documents = packed.chunks.map(({ hit }) => set.documents.get(hit.document.documentId));
  const { spans } = toEvidence(ranking, packed, documents);
  return answerOf(question, spans).flatMap((claim) => claim.quotes);
}

/** A reader takes in three quotes and 600 characters, or 300 in Chinese. */
export function isRight(item, quotes) {
  const answers = judgeOf(item);
  let budget = /\p{sc=Han}/u.test(item.question) ? 300 : 600;
  return quotes.slice(0, QUOTES_READ).some(({ text, at }) => {
    const read = [...text].slice(0, budget);
    budget -= read.length;
    return answers(at.document.documentId, () => read.join(''));
  });
}

/** Ignores spacing, and does not find 64 inside 1640. */
function patternOf(answer) {
  const characters = [...answer.normalize('NFKC').replace(/\s+/g, '')];
  const body = characters.map((each) => each.replace(/[\\^$.*+?()[\]{}|]/, '\\$&')).join('\\s*');
  const before = /\d/.test(characters[0]) ? '(?<!\\d)' : '';
  const after = /\d/.test(characters.at(-1)) ? '(?!\\d)' : '';
  return new RegExp(before + body + after);
}
