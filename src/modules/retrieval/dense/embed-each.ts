import { ModelFailure } from '../../models/index.js';

type Embed = (texts: string[]) => Promise<number[][]>;

/**
 * Gives a vector for each text, or the failure that the text causes. A batch that fails is halved
 * until the text at fault is alone, since Ollama fails a whole request if one vector is NaN.
 * Rejects if the model is down.
 */
export async function embedEach(
  texts: string[],
  embed: Embed,
): Promise<(number[] | ModelFailure)[]> {
  try {
    return await embed(texts);
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
  }
  await embed(['Is the server working?']);
  if (texts.length > 1) {
    const half = Math.ceil(texts.length / 2);
    const first = await embedEach(texts.slice(0, half), embed);
    return [...first, ...(await embedEach(texts.slice(half), embed))];
  }
  // The server may have been down until just now, so the text gets one more try.
  return embed(texts).catch((error: unknown) => {
    if (error instanceof ModelFailure) return [error];
    throw error;
  });
}
