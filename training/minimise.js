const MAX_STEPS = 60;
const REMEMBERED_STEPS = 12;
const MAX_HALVINGS = 12;
const SETTLED = 1e-6;

const dot = (one, other) => one.reduce((sum, value, at) => sum + value * other[at], 0);
const plus = (one, factor, other) => one.map((value, at) => value + factor * other[at]);

/**
 * The weights with the least loss, by L-BFGS from zero. Nothing in it is random, so the same
 * examples give the same weights. `lossOf(weights, gradient)` adds its slope into `gradient`.
 */
export function minimise(lossOf, { width, shrink }) {
  const evaluate = (weights) => {
    const gradient = weights.map((weight) => shrink * weight);
    const loss = lossOf(weights, gradient) + (shrink / 2) * dot(weights, weights);
    return { weights, gradient, loss };
  };
  let point = evaluate(new Float64Array(width));
  const history = [];
  for (let step = 0; step < MAX_STEPS; step++) {
    const next = descend(point, directionOf(point.gradient, history), evaluate);
    if (point.loss - next.loss < SETTLED) break;
    const moved = plus(next.weights, -1, point.weights);
    const turned = plus(next.gradient, -1, point.gradient);
    const curvature = dot(moved, turned);
    if (curvature > 0) history.unshift({ moved, turned, curvature });
    history.splice(REMEMBERED_STEPS);
    point = next;
  }
  return Array.from(point.weights);
}

function descend(from, direction, evaluate) {
  for (let halvings = 0; halvings < MAX_HALVINGS; halvings++) {
    const next = evaluate(plus(from.weights, -(0.5 ** halvings), direction));
    if (next.loss < from.loss) return next;
  }
  return from;
}

/** The two-loop recursion. `history` is newest first. */
function directionOf(gradient, [...history]) {
  if (history.length === 0) return gradient;
  let direction = gradient;
  const shares = history.map(({ moved, turned, curvature }) => {
    const share = dot(moved, direction) / curvature;
    direction = plus(direction, -share, turned);
    return share;
  });
  const scale = history[0].curvature / dot(history[0].turned, history[0].turned);
  direction = direction.map((value) => scale * value);
  for (const { moved, turned, curvature } of history.reverse()) {
    direction = plus(direction, shares.pop() - dot(turned, direction) / curvature, moved);
  }
  return direction;
}
