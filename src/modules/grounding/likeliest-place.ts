import { type Place, wholeSentences } from '../retrieval/index.js';
import { readPlace } from './read-place.js';
import { knownShareOf, readStatement } from './rules/index.js';

const MAX_PLACES = 20;

/**
 * Picks the occurrence of a quote whose context best fits the claim. "The default is on." may
 * appear under many terms.
 */
export function likeliestPlace(places: Place[], claim: string): Place | undefined {
  if (places.length < 2) return places[0];
  const tokens = readStatement(claim);
  const fits = places
    .slice(0, MAX_PLACES)
    .map((place) => knownShareOf(tokens, [readPlace(wholeSentences(place))]));
  return places[fits.indexOf(Math.max(...fits))];
}
