import { callTool, type ModelAnswer, type ModelRequest } from '@rondo/host'

/** What the scripted reviewer finds suspicious in a line. */
const SMELLS = [
  { pattern: /<=\s*\w+\.length/, claim: 'the loop runs one step past the end of the array' },
  { pattern: /\.sort\(\)/, claim: 'sort() without a comparator orders numbers as text' },
]

interface Suspect {
  file: string
  line: number
  name: string
  claim: string
  /** From the function's comment: `total([5, 20]) gives 25`. */
  example: string
}

/** The model of the review demo. It knows nothing of the project but what its tools return. */
export function reviewer({ prompt, toolResults }: ModelRequest): ModelAnswer {
  const results = toolResults.map(({ output }) => output)
  if (prompt.startsWith('List')) return survey(results)
  if (prompt.startsWith('Review ')) return review(prompt.slice('Review '.length), results)
  return verify(JSON.parse(prompt.slice(prompt.indexOf('{'))) as Suspect, results)
}

const sourcesIn = (listing: string) => [...new Set(listing.match(/\bsrc\/[\w/.-]+\.js/g))].sort()

function survey([listing]: string[]): ModelAnswer {
  return listing === undefined ? callTool('glob', { pattern: 'src/**/*.js' }) : { files: sourcesIn(listing) }
}

function review(file: string, [content]: string[]): ModelAnswer {
  if (content === undefined) return callTool('read', { file_path: file })
  const suspects: Omit<Suspect, 'file'>[] = []
  let name = ''
  let example = ''
  for (const [, line, code = ''] of content.matchAll(/^\s*(\d+): (.*)$/gm)) {
    example = /Example: (.*) \*\//.exec(code)?.[1] ?? example
    name = /function (\w+)/.exec(code)?.[1] ?? name
    const smell = SMELLS.find(({ pattern }) => pattern.test(code))
    if (smell) suspects.push({ line: Number(line), name, claim: smell.claim, example })
  }
  return { suspects }
}

function verify({ file, name, example }: Suspect, [output, mentions]: string[]): ModelAnswer {
  const [call = '', documented = ''] = example.split(' gives ')
  if (output === undefined) {
    const program = `import { ${name} } from "./${file}"; console.log("gave " + ${call})`
    const command = `node --input-type=module -e '${program.replaceAll("'", `'\\''`)}'`
    return callTool('bash', { command, description: 'Run the documented example' })
  }
  const actual = /^gave (.*)$/m.exec(output)?.[1]
  // A throw fails this agent, which the run then reports. Any verdict would be made up.
  if (actual === undefined) throw new Error(`The example did not run: ${output}`)
  if (actual === documented) return { holds: false, evidence: `${call} gave ${actual}, as documented`, usedIn: [] }
  if (mentions === undefined) return callTool('grep', { pattern: `\\b${name}\\(`, path: 'src' })
  const usedIn = sourcesIn(mentions).filter(path => path !== file)
  return { holds: true, evidence: `${call} gave ${actual}, not ${documented}`, usedIn }
}
