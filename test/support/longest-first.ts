import { BaseSequencer, type TestSpecification } from 'vitest/node'

/** Files that take long, or mostly wait. Begun late, one of them would be running alone at the end. */
const FIRST = [
  /subagent-temporal\/test\/.*\.long/,
  /real-agents/,
  /git-url/,
  /tarball/,
  /\/test\/(dsh|docs-examples)[^/]*$/,
  /providers\.long/,
  /conformance/,
  /\/(cli|viewer|subagent-acp)\/test\//,
]

const rank = ({ moduleId }: TestSpecification) => [...FIRST, /./].findIndex(pattern => pattern.test(moduleId))

/** Vitest's own order knows no durations in a fresh clone. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b))
  }
}
