import { type Place, wholeSentences } from '../retrieval/index.js';
import { readPlace } from './read-place.js';
import { knownShareOf, readStatement } from './rules/index.js';

const MOST_PLACES = 20;

/** "The default is on." may stand under many terms: the one that the claim names is meant. */
export function likeliestPlace(places: Place[], claim: string): Place | undefined {
  if (places.length < 2) return places[0];
  const tokens = readStatement(claim);
  const fits = places
    .slice(0, MOST_PLACES)
    .map((place) => knownShareOf(tokens, [readPlace(wholeSentences(place))]));
  return places[fits.indexOf(Math.max(...fits))];
}
