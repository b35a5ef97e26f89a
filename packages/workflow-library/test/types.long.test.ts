import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { SHIPPED } from '../src/index.ts'

const TOP_LEVEL_RETURN = 1108

test('the types for editors fit the shipped workflows, and catch a misspelt option', () => {
  const sources = { ...SHIPPED, wrong: `export const meta = {}\nawait agent('a', { shema: {} })` }
  const folder = scratch(Object.fromEntries(Object.entries(sources).map(([name, text]) => [`${name}.mjs`, text])))
  const program = ts.createProgram(
    [
      join(import.meta.dirname, '../../../types/script.d.ts'),
      ...Object.keys(sources).map(name => join(folder, `${name}.mjs`)),
    ],
    {
      checkJs: true,
      strict: false,
      skipDefaultLibCheck: true,
      types: [],
      lib: ['lib.es2024.d.ts'],
      module: ts.ModuleKind.ESNext,
    },
  )
  const faults = program.getSemanticDiagnostics().filter(({ code }) => code !== TOP_LEVEL_RETURN)
  expect(
    faults.map(({ file, messageText }) => `${file.fileName} ${ts.flattenDiagnosticMessageText(messageText, ' ')}`),
  ).toEqual([expect.stringMatching(/wrong.mjs .*shema/)])
})
