const SENTENCE = /^The ([a-z ]+) `/gm;

/** Seven words from a sentence of the manual each, so they are as common or rare as its own. */
export function questionsFor(pages: Record<string, string>, count: number): string[] {
  const texts = Object.values(pages);
  return Array.from({ length: count }, (_, at) => {
    const sentences = [...(texts[(at * 7919) % texts.length] ?? '').matchAll(SENTENCE)];
    return `What is the ${sentences[at % sentences.length]?.[1] ?? ''}?`;
  });
}
