// Prints every declared setting of the built service as a Markdown table.
import { readdirSync } from 'node:fs';
import { declaredSettings } from '../dist/src/common/settings/setting.js';

const built = new URL('../dist/src/', import.meta.url);
for (const file of readdirSync(built, { recursive: true })) {
  if (file.endsWith('.settings.js')) await import(new URL(file, built));
}

const rows = [...declaredSettings].flatMap(([Settings, declarations]) =>
  declarations.map(({ variable, meaning, whenUnset, property }) => {
    const initial = String(new Settings()[property] ?? '');
    return `| \`${variable}\` | ${meaning} | ${whenUnset ?? (initial ? `\`${initial}\`` : 'none')} |`;
  }),
);

console.log(
  ['| Variable | Meaning | When unset |', '| --- | --- | --- |', ...rows.sort()].join('\n'),
);
