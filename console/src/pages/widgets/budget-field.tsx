import { Field } from '../../ui/field';
import { t } from './texts';

export function BudgetField({ value, onInput }: { value: string; onInput: (to: string) => void }) {
  return (
    <Field label={t.budget} hint={t.budgetHint}>
      <input
        type="number"
        required
        min={0}
        max={10_000_000}
        value={value}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
    </Field>
  );
}
