// Small pieces that many screens use.
import { count, oneLine } from '@rondo/workflow/portable'
import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { visible } from './format.ts'
import { Icon, type State, toneOf } from './status.tsx'
import type { Loaded } from './use-data.ts'

/** A browser takes seconds to lay out megabytes. */
const SHOWN_CHARS = 20_000

interface Children {
  children?: ComponentChildren
}

/** Anybody's text, exactly as it is. */
export function Text({ text, prose }: { text: string; prose?: boolean }): VNode {
  const [all, setAll] = useState(false)
  const hidden = all ? 0 : text.length - SHOWN_CHARS
  return (
    <div class={prose ? 'text' : 'text mono'}>
      {visible(hidden > 0 ? text.slice(0, SHOWN_CHARS) : text) || <span class="muted">(empty)</span>}
      {hidden > 0 && <button onClick={() => setAll(true)}>Show {count(hidden, 'more character')}</button>}
    </div>
  )
}

export function Section({ title, children }: Children & { title: string }): VNode {
  return (
    <section>
      <h3>{visible(title)}</h3>
      {children}
    </section>
  )
}

/** Text under a heading. Without the text there is no heading either. */
export function TextSection({ title, text, prose }: { title: string; text?: string; prose?: boolean }): VNode | null {
  return text === undefined ? null : (
    <Section title={title}>
      <Text text={text} prose={prose} />
    </Section>
  )
}

export function Empty({ title, children }: Children & { title: string }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  )
}

export function Notice({ state, alert, children }: Children & { state: State; alert?: boolean }): VNode {
  return (
    <div class={`notice ${toneOf(state)}`} role={alert ? 'alert' : undefined}>
      <Icon state={state} label="" />
      <div>{children}</div>
    </div>
  )
}

/** One of Rondo's own messages, which put commands in backticks. */
export function Message({ text }: { text: string }): VNode {
  return (
    <div class="sentence">
      {visible(text)
        .split(/`([^`]+)`/)
        .map((piece, n) => (n % 2 ? <code key={n}>{piece}</code> : piece))}
    </div>
  )
}

export function Trouble({ problem }: { problem: string }): VNode {
  return (
    <Notice state="error" alert>
      <Message text={problem} />
    </Notice>
  )
}

/** Shows data once it has come, or why it has not. */
export function Await<T>({ loaded, children }: { loaded: Loaded<T>; children: (data: T) => ComponentChildren }): VNode {
  if (loaded.data !== undefined) return <>{children(loaded.data)}</>
  return loaded.problem ? <Trouble problem={loaded.problem} /> : <p class="loading">Loading…</p>
}

export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd class="cut">{value}</dd>
          </div>
        ))}
    </dl>
  )
}

/** A region that scrolls. With `follow` it keeps up with what is added, unless the reader has scrolled away. */
export function Scroller({ label, follow, children }: Children & { label: string; follow?: boolean }): VNode {
  const ref = useRef<HTMLDivElement>(null)
  const atEnd = useRef(true)
  useLayoutEffect(() => {
    if (follow && atEnd.current) ref.current?.scrollTo(0, ref.current.scrollHeight)
  })
  return (
    <div
      ref={ref}
      class="scroller"
      role="region"
      aria-label={label}
      tabIndex={0}
      onScroll={({ currentTarget: box }) => (atEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < 8)}
    >
      {children}
    </div>
  )
}

/** Binds single keys for the whole page, except while the reader is typing or in a dialog. */
export function useKeys(keys: Record<string, (() => void) | undefined>): void {
  const latest = useRef(keys)
  latest.current = keys
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      const action = latest.current[event.key]
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return
      if ((event.target as Element).closest('input, dialog')) return
      event.preventDefault()
      action()
    }
    addEventListener('keydown', press)
    return () => removeEventListener('keydown', press)
  }, [])
}

interface SearchProps {
  label: string
  value: string | undefined
  onInput: (value: string) => void
  /** Moves the focus on to the results. */
  onLeave: () => void
}

export function Search({ label, value = '', onInput, onLeave }: SearchProps): VNode {
  const ref = useRef<HTMLInputElement>(null)
  useKeys({ '/': () => ref.current?.focus() })
  function press(event: KeyboardEvent): void {
    if (!['Enter', 'ArrowDown', 'Escape'].includes(event.key)) return
    event.preventDefault()
    if (event.key === 'Escape') onInput('')
    onLeave()
  }
  return (
    <input
      ref={ref}
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={event => onInput(event.currentTarget.value)}
      onKeyDown={press}
    />
  )
}

export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · Rondo`), [title])
}

interface FoldProps {
  icon?: VNode
  name: string
  gist: string
  open?: boolean
  children: ComponentChildren
}

/** One line that unfolds. What is inside is drawn only then. */
export function Fold({ icon, name, gist, open = false, children }: FoldProps): VNode {
  const [shown, show] = useState(open)
  return (
    <details class="fold" open={shown} onToggle={event => show(event.currentTarget.open)}>
      <summary class="row">
        <i class="chevron" />
        {icon}
        <b class="cut">{visible(name)}</b>
        <span class="muted cut">{visible(oneLine(gist, 200))}</span>
      </summary>
      {shown && <div>{children}</div>}
    </details>
  )
}
