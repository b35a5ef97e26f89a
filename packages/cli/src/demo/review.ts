import { reviewer } from './reviewer.ts'
import { SHOP } from './shop.ts'
import type { Demo } from './stage.ts'

const META = { name: 'review', description: 'Find defects, and keep those that can be reproduced' }

const SCRIPT = `
const object = properties => ({ type: 'object', properties, required: Object.keys(properties) })
const list = items => ({ type: 'array', items })
const text = { type: 'string' }

phase('Survey')
const { files } = await agent('List the source files.', { label: 'list the sources', schema: object({ files: list(text) }) })

phase('Review')
const SUSPECTS = object({ suspects: list(object({ line: { type: 'integer' }, name: text, claim: text, example: text })) })
const reviews = await parallel(files.map(file => () => agent('Review ' + file, { label: file, schema: SUSPECTS })))
const suspects = reviews.flatMap((review, at) => (review?.suspects ?? []).map(suspect => ({ file: files[at], ...suspect })))
log('Suspects: ' + suspects.length)

phase('Verify')
const VERDICT = object({ holds: { type: 'boolean' }, evidence: text, usedIn: list(text) })
const verdicts = await parallel(suspects.map(suspect => () =>
  agent('Try to disprove this: ' + JSON.stringify(suspect), { label: suspect.name + '()', schema: VERDICT })))

const section = (title, holds) => {
  const found = suspects.map((suspect, at) => ({ ...suspect, ...verdicts[at] })).filter(each => each.holds === holds)
  return ['', title + ': ' + found.length, ...found.flatMap(({ file, line, claim, evidence, usedIn }) => [
    '  ' + file + ':' + line + '  ' + claim,
    '    ' + evidence + (holds && usedIn.length ? '; used in ' + usedIn.join(', ') : ''),
  ])]
}
return [...section('Confirmed', true), ...section('Dismissed', false)].join('\\n')
`

export const reviewDemo: Demo = {
  name: 'review',
  introduction: `A code review of a small shop. One agent lists the files, one reads each file, and one more
tries to disprove each suspicion by running the code.`,
  files: SHOP,
  model: reviewer,
  request: { kind: 'workflow', meta: META, script: SCRIPT },
}
