import { describeThrown } from '@rondo/workflow/portable'
import type { ComponentChildren, VNode } from 'preact'
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { Trouble } from './parts.tsx'

interface DialogProps {
  title: string
  onClose: () => void
  children: ComponentChildren
  /** Without it there is only a button to close. The dialog stays until `perform` succeeds, showing why it did not. */
  action?: { label: string; danger?: boolean; perform: (form: FormData) => Promise<unknown> }
}

/** A button that asks first, because what it does costs work or money. */
export function Confirm({
  title,
  children,
  ...action
}: Pick<DialogProps, 'title' | 'children'> & NonNullable<DialogProps['action']>): VNode {
  const [asking, ask] = useState(false)
  return (
    <>
      <button class={action.danger ? undefined : 'primary'} onClick={() => ask(true)}>
        {action.label}
      </button>
      {asking && (
        <Dialog title={title} action={action} onClose={() => ask(false)}>
          {children}
        </Dialog>
      )}
    </>
  )
}

export function Dialog({ title, action, onClose, children }: DialogProps): VNode {
  const ref = useRef<HTMLDialogElement>(null)
  const heading = useId()
  const [state, setState] = useState<{ busy?: true; problem?: string }>({})
  useLayoutEffect(() => ref.current?.showModal(), [])
  const close = () => ref.current?.close()

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    if (state.busy) return
    setState({ busy: true })
    action
      ?.perform(new FormData(event.target as HTMLFormElement))
      .then(close, (error: unknown) => setState({ problem: describeThrown(error) }))
  }
  return (
    <dialog ref={ref} aria-labelledby={heading} onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id={heading}>{title}</h2>
        {children}
        {state.problem && <Trouble problem={state.problem} />}
        <footer>
          <button type="button" onClick={close}>
            {action && !state.busy ? 'Cancel' : 'Close'}
          </button>
          {action && (
            <button class={action.danger ? 'danger' : 'primary'} aria-disabled={state.busy}>
              {state.busy ? 'Working…' : action.label}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  )
}
