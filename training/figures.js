const BANDS = [0, 0.2, 0.4, 0.6, 0.8];

function percent(outcomes, counts) {
  if (outcomes.length === 0) return '-';
  return Math.round((100 * outcomes.filter(counts).length) / outcomes.length);
}

export function figuresOf(outcomes) {
  const answerable = outcomes.filter(({ item }) => item.answerable);
  const unanswerable = outcomes.filter(({ item }) => !item.answerable);
  const isGivenRight = ({ right, isAnswered }) => right && isAnswered;
  return {
    questions: outcomes.length,
    right: percent(answerable, isGivenRight),
    abstained: percent(unanswerable, ({ isAnswered }) => !isAnswered),
    'never abstaining': percent(answerable, ({ right }) => right),
    everyday: percent(
      answerable.filter(({ item }) => item.everyday),
      isGivenRight,
    ),
  };
}

/** How often the best quotes were right, for each band of confidence. */
export function calibrationOf(outcomes) {
  return BANDS.map((from) => {
    const within = outcomes.filter(
      ({ confidence }) => BANDS.findLast((band) => band <= confidence) === from,
    );
    return { from, questions: within.length, right: percent(within, ({ right }) => right) };
  });
}
