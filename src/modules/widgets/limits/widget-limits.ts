/** The limits of a new widget, each a number of questions. */
export const DEFAULT_LIMITS = {
  dailyBudget: 1000,
  widgetPerMinute: 120,
  addressPerDay: 200,
  addressPerMinute: 40,
  visitorPerMinute: 15,
};

export type WidgetLimits = typeof DEFAULT_LIMITS;
export type LimitChanges = { [Name in keyof WidgetLimits]?: number | null };

export function changedLimits(limits: WidgetLimits, changes?: LimitChanges | null): WidgetLimits {
  const given = Object.entries(changes ?? {}).filter(([, value]) => typeof value === 'number');
  return { ...limits, ...Object.fromEntries(given) };
}
