/**
 * A term's id is its 32-bit FNV-1a hash. Segments built on different threads then agree on ids with
 * no shared dictionary, and an index holds no text. Among 400,000 distinct terms, about one word of
 * a question in 10,000 is taken for another.
 */
export function termId(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return hash | 0;
}
