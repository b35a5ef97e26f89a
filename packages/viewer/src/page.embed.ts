import { readFileSync } from 'node:fs'
import { embed } from '@rondo/workflow/embed'

const page = (file: string) => new URL(`../page/${file}`, import.meta.url)
// A browser hashes these for the page's policy after it has made every line end in LF.
const read = (file: string) => readFileSync(page(file), 'utf8').replaceAll('\r', '')

export const SCRIPT = `/*! Includes Preact (c) Jason Miller and sugar-high (c) Jiachi Liu, both under the MIT licence. */
${await embed(page('main.tsx'))}.main()`

export const STYLE = ['base', 'parts', 'controls', 'run-list', 'layout', 'timeline', 'details', 'talk']
  .map(name => read(`${name}.css`))
  .join('')
