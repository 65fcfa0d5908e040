import 'reflect-metadata';
import type { Provider } from '@nestjs/common';
import { validateSync } from 'class-validator';
import { OperatorError } from '../operator-error.js';

type SettingsClass<Settings extends object = object> = new () => Settings;

export interface SettingDeclaration {
  property: string;
  variable: string;
  meaning: string;
  /** For the docs, where the property's initial value does not say it. */
  whenUnset?: string;
  type: unknown;
}

export const declaredSettings = new Map<SettingsClass, SettingDeclaration[]>();

/**
 * Binds a property to an environment variable. The property's declared type (`number`,
 * `boolean`, `string` or `string[]`) picks the conversion, and its initial value is the default.
 */
export function Setting(variable: string, meaning: string, whenUnset?: string) {
  return (prototype: object, property: string): void => {
    const owner = prototype.constructor as SettingsClass;
    const type: unknown = Reflect.getMetadata('design:type', prototype, property);
    const declaration = { property, variable, meaning, whenUnset, type };
    declaredSettings.set(owner, [...(declaredSettings.get(owner) ?? []), declaration]);
  };
}

/** Errors name the variable and its bound, and never its value, which may be a secret. */
export function readSettings<Settings extends object>(
  owner: SettingsClass<Settings>,
  environment: NodeJS.ProcessEnv = process.env,
): Settings {
  const settings = new owner();
  const declarations = declaredSettings.get(owner) ?? [];
  for (const { property, variable, type } of declarations) {
    const text = environment[variable]?.trim();
    if (text) Reflect.set(settings, property, convert(text, type));
  }
  const faults = validateSync(settings, { forbidUnknownValues: false }).flatMap((fault) => {
    const variable = declarations.find(({ property }) => property === fault.property)?.variable;
    const rules = Object.values(fault.constraints ?? {});
    return rules.map((rule) => rule.replace(fault.property, variable ?? fault.property));
  });
  if (faults.length > 0) throw new OperatorError(`Check the settings: ${faults.join('; ')}.`);
  return settings;
}

export function provideSettings(owner: SettingsClass): Provider {
  return { provide: owner, useFactory: () => readSettings(owner) };
}

const BOOLEANS: Partial<Record<string, boolean>> = { true: true, 1: true, false: false, 0: false };

function convert(text: string, type: unknown): unknown {
  if (type === Number) return Number(text);
  if (type === Boolean) return BOOLEANS[text.toLowerCase()] ?? text;
  if (type === Array) return text.split(/\s*,\s*/).filter(Boolean);
  return text;
}
