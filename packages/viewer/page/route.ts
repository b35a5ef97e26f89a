import { useEffect, useState } from 'preact/hooks'
import type { RunView } from '../src/api.ts'

/** All that a link to the page says: `#/runs/<runId>/<tab>?call=…`. */
export interface Route {
  runId?: string
  tab?: string
  /** The index of the selected call. */
  call?: number
  /** The part of that call that is shown. */
  pane?: string
  /** The one state that calls are filtered to. */
  show?: string
  find?: string
  /** Only in the link that the viewer printed. */
  token?: string
}

/** Back undoes a `push`. Moving a selection or typing a filter is a `replace`, or there would be no end to go back over. */
export type Go = (change: Route, how?: 'push' | 'replace') => void

export interface TabProps {
  view: RunView
  route: Route
  go: Go
}

export function currentRoute(): Route {
  const [path = '', query] = location.hash.split('?')
  const [, runId, tab] = /^#\/runs\/([\w-]+)(?:\/(\w+))?/.exec(path) ?? []
  const { call = '', pane, show, find, token } = Object.fromEntries(new URLSearchParams(query))
  return { runId, tab, call: /^\d+$/.test(call) ? Number(call) : undefined, pane, show, find, token }
}

export function hrefOf({ runId, tab, call, pane, show, find }: Route): string {
  const fields = Object.entries({ call: call?.toString(), pane, show, find })
  const query = new URLSearchParams(fields.flatMap(([name, value]) => (value ? [[name, value]] : []))).toString()
  return `#/${runId ? `runs/${runId}${tab ? `/${tab}` : ''}` : ''}${query && `?${query}`}`
}

export function useRoute(): [Route, Go] {
  const [route, setRoute] = useState(currentRoute)
  useEffect(() => {
    const update = () => setRoute(currentRoute())
    addEventListener('hashchange', update)
    update()
    return () => removeEventListener('hashchange', update)
  }, [])
  const go: Go = (change, how = 'replace') => {
    const next = { ...route, ...change }
    setRoute(next)
    history[how === 'push' ? 'pushState' : 'replaceState'](null, '', hrefOf(next))
  }
  return [route, go]
}
