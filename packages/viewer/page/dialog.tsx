import { describeThrown } from '@rondo/workflow/portable'
import type { ComponentChildren, VNode } from 'preact'
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { Trouble } from './parts.tsx'

/** A button that does what a dialog asks. The form has its `choice`, if it has one. */
export interface Choice {
  label: string
  choice?: string
  purpose?: string
}

interface DialogProps {
  title: string
  onClose: () => void
  children: ComponentChildren
  /** Without it there is only a button to close. The dialog stays until `perform` succeeds, showing why it did not. */
  action?: {
    label: string
    danger?: boolean
    perform: (form: FormData) => Promise<unknown>
    /** Gives the buttons that take the place of its own after a refusal, if that offers any. */
    choicesAfter?: (error: unknown) => Choice[] | undefined
  }
}

/** A button that asks first, because what it does costs work or money. */
export function Confirm({
  title,
  children,
  quiet,
  ...action
}: Pick<DialogProps, 'title' | 'children'> & { quiet?: boolean } & NonNullable<DialogProps['action']>): VNode {
  const [asking, ask] = useState(false)
  return (
    <>
      <button class={(action.danger ?? quiet) ? undefined : 'primary'} onClick={() => ask(true)}>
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
  const [state, setState] = useState<{ busy?: true; problem?: string; choices?: Choice[] }>({})
  useLayoutEffect(() => ref.current?.showModal(), [])
  const close = () => ref.current?.close()

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    if (state.busy) return
    setState({ busy: true, choices: state.choices })
    action
      ?.perform(new FormData(event.target as HTMLFormElement, event.submitter))
      .then(close, (error: unknown) =>
        setState({ problem: describeThrown(error), choices: action.choicesAfter?.(error) }),
      )
  }
  return (
    <dialog ref={ref} aria-labelledby={heading} onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id={heading}>{title}</h2>
        {children}
        {state.problem && <Trouble problem={state.problem} />}
        {state.choices?.map(({ label, purpose }) => (
          <p key={label}>
            {purpose}, choose <b>{label}</b>.
          </p>
        ))}
        <footer>
          <button type="button" onClick={close}>
            {action && !state.busy ? 'Cancel' : 'Close'}
          </button>
          {action &&
            (state.choices ?? [action]).map(({ label, choice }: Choice, n) => (
              <button
                key={n}
                name="choice"
                value={choice}
                class={action.danger ? 'danger' : n ? undefined : 'primary'}
                aria-disabled={state.busy}
              >
                {state.busy ? 'Working…' : label}
              </button>
            ))}
        </footer>
      </form>
    </dialog>
  )
}
