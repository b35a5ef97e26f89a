import { count } from '@rondo/workflow/portable'
import type { VNode } from 'preact'
import type { RunItems, RunView } from '../src/api.ts'
import { visible } from './format.ts'
import { Await, Fold, Notice, Scroller } from './parts.tsx'
import type { TabProps } from './route.ts'
import { Icon } from './status.tsx'
import { useData, usePart } from './use-data.ts'

const CHECKS = { passed: ', passed its check', failed: ', failed its check', 'failed-merged': ', failed when merged' }
const LINE_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'muted' }

export function Changes({ view }: TabProps): VNode {
  return (
    <Scroller label="Changes">
      <Await loaded={usePart(view, 'branches')}>
        {branches =>
          branches.map(({ name, label, files, finished, check }, index) => (
            <Fold
              key={name}
              icon={<Icon state={check && check !== 'passed' ? 'failed' : finished ? 'done' : 'interrupted'} />}
              name={label}
              gist={`${count(files.length, 'file')} on ${name}${check ? CHECKS[check] : finished ? '' : ', unfinished'}`}
              open={index === 0}
            >
              <Diff view={view} index={index} />
            </Fold>
          ))
        }
      </Await>
    </Scroller>
  )
}

export function Diff({ view, index }: { view: RunView; index: number }): VNode {
  return (
    <Await loaded={useData<RunItems['diff']>(`runs/${view.run.runId}/diff/${index}`, 'recorded')}>
      {({ patch, cut }) => (
        <>
          {patch.split(/^(?=diff --git )/m).map((file, n) => (
            <FileDiff key={n} patch={file} />
          ))}
          {cut && <Notice state="partial">The rest is too long to show. It is all on the branch.</Notice>}
        </>
      )}
    </Await>
  )
}

function FileDiff({ patch }: { patch: string }): VNode {
  const [heading = '', ...lines] = visible(patch).replace(/\n$/, '').split('\n')
  const name = /^diff --git a\/(.*) b\/\1$/.exec(heading)?.[1] ?? heading.replace('diff --git ', '')
  const hunks = lines.findIndex(line => line.startsWith('@@'))
  const isPlumbing = (line: string, n: number) => (hunks < 0 || n < hunks) && /^(index|---|\+\+\+) /.test(line)
  return (
    <div class="diff mono">
      <b>{name}</b>
      {lines.map(
        (line, n) =>
          !isPlumbing(line, n) && (
            <div key={n} class={n < hunks || hunks < 0 ? 'muted' : LINE_KINDS[line.charAt(0)]}>
              {line}
            </div>
          ),
      )}
    </div>
  )
}
