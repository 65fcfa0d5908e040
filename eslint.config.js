import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import jest from 'eslint-plugin-jest';
import globals from 'globals';
import typescript from 'typescript-eslint';

const tests = ['**/*.spec.ts', 'test/**'];

export default defineConfig(
  { ignores: ['dist', 'coverage', '**/fixtures/', '**/*.generated.*'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.ts', 'console/**/*.{ts,tsx}', 'migrations/*.ts'],
    ignores: tests,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // Entities and views are plain records, and offsets count code points on purpose.
      '@typescript-eslint/no-misused-spread': 'off',
      // Those classes exist for their decorators, and a plain object with their fields is as good.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      // The row type of a statement is declared by its caller and appears only in the result.
      '@typescript-eslint/no-unnecessary-type-parameters': 'off',
    },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  {
    files: tests,
    extends: [jest.configs['flat/recommended']],
    rules: { 'jest/expect-expect': ['error', { assertFunctionNames: ['expect*', 'fc.assert'] }] },
  },
);
