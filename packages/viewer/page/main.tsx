import { render, type VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { Dialog } from './dialog.tsx'
import { dateTime } from './format.ts'
import { Facts, useKeys } from './parts.tsx'
import { useRoute } from './route.ts'
import { RunList } from './run-list.tsx'
import { RunPage } from './run-page.tsx'
import { keepToken, report } from './source.ts'

const KEYS = {
  '↑ ↓ or k j': 'Move through a list',
  'Home End PgUp PgDn': 'Move further in the timeline',
  '← →': 'Fold or unfold a phase',
  Enter: 'Open what is selected',
  Esc: 'Close the details',
  '/': 'Search',
  f: 'Show only failures',
  '1 to 7': 'Go to a tab',
  ...(!report && { u: 'Go up to all runs' }),
  '?': 'Show these keys',
}

export function main(): void {
  keepToken()
  addEventListener('hashchange', keepToken)
  render(<App />, document.body)
}

function App(): VNode {
  const [route, go] = useRoute()
  const [help, setHelp] = useState(false)
  const runId = report?.runId ?? route.runId
  useKeys({ '?': () => setHelp(true), u: report ? undefined : () => (location.hash = '#/') })
  return (
    <>
      <header class="top row">
        <span class="brand">Rondo</span>
        {report ? (
          <p class="muted">
            A report of {dateTime(report.writtenAt)}. It holds the run's script, arguments, prompts, results, log and
            diffs, {report.transcripts ? 'and' : 'but not'} its agents' transcripts.
          </p>
        ) : (
          runId && <a href="#/">All runs</a>
        )}
        <span class="grow" />
        <button class="plain" onClick={() => setHelp(true)}>
          Keys
        </button>
        <ThemeSwitch />
      </header>
      {runId ? <RunPage key={runId} route={{ ...route, runId }} go={go} /> : <RunList route={route} go={go} />}
      {help && (
        <Dialog title="Keys" onClose={() => setHelp(false)}>
          <Facts facts={KEYS} />
        </Dialog>
      )}
    </>
  )
}

/** The page follows the system until this is used. */
function ThemeSwitch(): VNode {
  const [flipped, setFlipped] = useState(false)
  const dark = matchMedia('(prefers-color-scheme: dark)').matches !== flipped
  useEffect(
    () => void (document.documentElement.style.colorScheme = flipped ? (dark ? 'dark' : 'light') : ''),
    [flipped],
  )
  return (
    <button class="plain" onClick={() => setFlipped(!flipped)}>
      {dark ? 'Light' : 'Dark'} theme
    </button>
  )
}
