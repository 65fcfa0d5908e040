export { ClaimCheckPlanner } from './claim-check-planner.js';
export {
  blocksAt,
  claimTextOf,
  overlaps,
  ownersOf,
  readPlace,
  wordingOf,
  type Place,
} from './quoted-text.js';
export { wholeSentences } from './sentences.js';
